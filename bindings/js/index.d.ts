/// <reference lib="esnext.disposable" />

export {
  Engine,
  Game,
  GameRecord,
  Position,
  RecordReader,
  Review,
  Rules,
  Turn,
} from "./dist/morris_js.js";
export type {
  Color,
  EngineOptions,
  GameResult,
  Hint,
  Limits,
  Line,
  Move,
  Outcome,
  Ply,
  Point,
  ReadOptions,
  Report,
  ReviewedMove,
  Score,
} from "./dist/morris_js.js";

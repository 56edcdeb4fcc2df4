/// <reference lib="esnext.disposable" />

import type { Rules } from "./dist/morris_js.js";

/** Fetches the networks for these rules ahead of time, so that no search has to wait for them. */
export function preload(rules?: Rules | string): Promise<void>;

export {
  Attempt,
  Drill,
  Engine,
  Game,
  GameRecord,
  Position,
  Puzzle,
  RecordReader,
  Review,
  Rules,
  Turn,
} from "./dist/morris_js.js";
export type {
  Color,
  DrillAnswer,
  EngineOptions,
  Exploration,
  ExploredMove,
  Feedback,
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

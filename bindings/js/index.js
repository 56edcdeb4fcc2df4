// The classes, which each entry makes ready in its own way.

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

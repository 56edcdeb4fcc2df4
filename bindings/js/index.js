// The classes, which `node.js` and `browser.js` each make ready in their own way.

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

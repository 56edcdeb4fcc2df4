// One browser serves every test, since starting it is the slow part.

import { after, describe } from "node:test";
import { launch } from "./harness.js";
import choosing from "./choosing.js";
import fitting from "./fitting.js";
import keeping from "./keeping.js";
import moving from "./moving.js";
import playing from "./playing.js";
import practising from "./practising.js";
import reviewing from "./reviewing.js";
import staticSite from "./static-site.js";
import tapping from "./tapping.js";

const AREAS = [
  fitting,
  moving,
  tapping,
  playing,
  choosing,
  keeping,
  reviewing,
  practising,
  staticSite,
];

const browser = await launch();

describe("the board", { concurrency: 2 }, () => {
  after(() => browser.close());
  for (const area of AREAS) area(browser);
});

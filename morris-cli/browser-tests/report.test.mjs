// The page of `morris report --html`, opened from a file on a phone.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, PHONE } from "../../morris-board/browser-tests/harness.js";

const MORRIS = resolve(process.env.MORRIS_BIN ?? "target/debug/morris");
const NAME = "</script><b>Bold</b> &amp; " + "long".repeat(20);
const COMMENT = "<!--<script><i>not italic</i>";
const GAMES = `
[White "${NAME}"] [Black "B"]
1. a7 b6 2. d7 d6 3. g7xb6 {${COMMENT}} 1-0

[White "B"] [Black "C"] [FEN "B.B...B./WW.W..../........ b 0 0 0 30"]
30... a1-g1 31. f4-f6xg1 1-0

[White "C"] [Black "B"] [FEN "WW.W..../B.B...B./........ w 0 0 0 30"]
30. g4-d6 0-1
`;

const folder = mkdtempSync(join(tmpdir(), "morris-report-"));
const morris = (words, input) => execFileSync(MORRIS, words.split(" "), { cwd: folder, input });
morris("solve --tables tables --max-men 3");
morris("report - --tables tables --html report.html", GAMES);
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

async function open(t) {
  const page = await (await browser.newContext(PHONE)).newPage();
  const [url, faults] = [pathToFileURL(join(folder, "report.html")).href, []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  t.after(() => assert.deepEqual(faults, []));
  await page.goto(url);
  return page;
}

const men = (page, side) =>
  page.$$eval(`#board .${side}`, (all) => all.map((man) => man.dataset.point).sort());

test("a game is stepped through, and names and comments stay text", async (t) => {
  const page = await open(t);
  await page.click("#last");
  assert.deepEqual(await men(page, "white"), ["a7", "d7", "g7"]);
  assert.deepEqual(await men(page, "black"), ["d6"]);
  assert.equal(await page.textContent("#white"), `White: ${NAME} (6 in hand)`);
  assert.equal(await page.textContent("#comment"), COMMENT);
  assert.equal(await page.textContent("th[scope=row]"), `1. ${NAME}`);
  assert.equal(await page.locator("b, i").count(), 0);
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await men(page, "black"), ["b6", "d6"]);
  await page.click("summary");
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, PHONE.viewport.width);
});

test("games are filtered by engine, and its value-losing moves are found", async (t) => {
  const page = await open(t);
  await page.selectOption("#engine", "C");
  assert.equal(await page.locator("#game option").count(), 2);
  await page.click("#last");
  assert.deepEqual(await page.locator("#moves button").allTextContents(), [
    "30... a1-g1??",
    "31. f4-f6xg1",
  ]);
  assert.deepEqual(await men(page, "black"), ["a7", "g7"]);
  await page.click("#next-loss");
  assert.equal(await page.textContent("#played"), "30. g4-d6 gives away the win");
  await page.selectOption("#opponent", NAME);
  assert.ok(await page.isVisible("#no-game"));
});

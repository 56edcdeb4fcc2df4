// Records in and out, the move list and the analysis.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { PHONE, openBoard, typeNumber } from "./harness.js";
import { MORRIS, SERVED_ONLY, scratch } from "./hosts.js";

/** Light can win at once with c5-g7, and loses at once with c5-a1. */
const ON_THE_BRINK = "WW....../....B.../W....BB. w 0 0 0 30";
const LOST_GAME = `[FEN "${ON_THE_BRINK}"]\n\n30. c5-a1 f2-e3xa7 0-1`;

export default function (browser) {
  test("a review opens before the deciding move, and fits a phone", async (t) => {
    const { player, page } = await openBoard(t, browser, { device: PHONE });
    await player.paste(LOST_GAME);
    await player.sees("headline", "decided the game");
    assert.match(await player.text("detail"), /30\. c5-a1\?\? .* c5-g7x.. /);
    assert.match(await player.text("basis"), /computer's estimate.*What is an estimate/);
    assert.deepEqual(await player.men("white"), ["a7", "c5", "d7"]);
    assert.deepEqual(await player.moves(), ["c5-a1??◆", "f2-e3xa7"]);
    assert.ok(await player.fit("status", "board", "steps"));
    assert.doesNotMatch(await page.innerText("main"), /[-+]win|\bpl(y|ies)\b/);
    assert.equal(await player.download("download-position"), `${ON_THE_BRINK}\n`);
    await page.setViewportSize({ width: 568, height: 320 });
    await page.evaluate(() => scrollTo(0, 0));
    assert.ok(await player.fit("status", "table", "steps"));
  });

  test("the opening is exact without tables, in move values and in hints", async (t) => {
    const { player, page } = await openBoard(t, browser);
    await player.paste("1. b2 d6 2. a4 g4 3. d3 d2 4. c4 b4");
    await player.press("tab-moves");
    await page.check("#show-values");
    await page.waitForSelector("#badges .badge");
    assert.deepEqual(await page.locator("#badges .badge").allTextContents(), Array(16).fill("L"));
    await player.press("hint");
    await player.sees("detail", "already lost");
    assert.ok(await page.locator("#estimate-link").isHidden());
  });

  test("the better move is tried as a variation, which is saved and downloaded", async (t) => {
    const { player, page } = await openBoard(t, browser);
    await player.paste(LOST_GAME);
    await player.sees("headline", "decided the game");
    await player.tap("c5 g7 f2");
    assert.equal(await player.text("headline"), "Light wins");
    await page.reload();
    await player.settled();
    await player.press("back");
    await player.press("tab-moves");
    assert.deepEqual(await player.moves(), ["c5-a1", "f2-e3xa7"]);
    assert.match(await player.download(), /30\. c5-a1 \(30\. c5-g7xf2\) 30\.\.\. f2-e3xa7 0-1/);
    await page.click("#variation-list [data-open]");
    await player.sees("move-list", "c5-g7xf2");
    await page.click("#variation-list [data-delete]");
    await player.press("confirm-yes");
    await page.locator("#variations").waitFor({ state: "hidden" });
  });

  test("a best line is stepped through, and the computer answers in a variation", async (t) => {
    const { player, page } = await openBoard(t, browser);
    await player.tap("d6");
    await player.sees("detail", "Computer placed");
    await player.resign();
    await player.press("review");
    await player.press("first");
    await page.click("#lines button");
    await player.sees("caption", "Variation");
    await player.press("next");
    assert.deepEqual(
      [(await player.men("white")).length, (await player.men("black")).length],
      [1, 1],
    );
    await player.press("tab-moves");
    await player.press("first");
    await player.tap("a1");
    await player.sees("detail", "Computer placed");
    await player.press("undo");
    await player.press("redo");
    assert.equal((await player.moves()).length, 2);
    await player.press("back");
    assert.deepEqual([(await player.moves())[0], await player.tally("Normal")], ["d6", "0 0 1"]);
  });

  test("a paste keeps its result and notes, and one that is cut off changes nothing", async (t) => {
    const { player, page } = await openBoard(t, browser);
    await player.tap("d6");
    await player.press("open-import");
    await page.fill("#import textarea", '[White "One"]\n');
    await page.click("#import .primary");
    await player.sees("import-error", "cut off");
    await page.fill("#import textarea", '[Result "1-0"]\n\n1. a7 f4 2. d2');
    await player.sees("preview", /Unfinished after 2\. d2|won after 2\. d2/);
    assert.match(await player.text("preview-warnings"), /may be cut off/);
    await player.press("import-cancel");
    assert.deepEqual([(await player.moves())[0], await player.tally("Normal")], ["d6", "0 0 0"]);
    await player.paste('[White "<One>"]\n\n1. d6 {usual} f4 1-0');
    assert.match(await player.text("near-tray"), /<One>/);
    assert.match(await player.text("move-list"), /d6.*usual.*f4/);
    assert.match(await player.download(), /\[White "<One>"\][^]*1\. d6 \{usual\} 1\.\.\. f4 1-0/);
  });

  test("faults in a record are explained as text, and a file may be UTF-16", async (t) => {
    const { player, page } = await openBoard(t, browser);
    await player.press("open-import");
    await page.fill("#import textarea", "1. d6 d6");
    await page.click("#import .primary");
    await player.sees("import-error", "d6 is occupied");
    const buffer = Buffer.from("\ufeff1. a7 a1 1-0\r\n\r\n1. d6 f4 0-1", "utf16le");
    const file = { name: "games.pgn", mimeType: "text/plain", buffer };
    await page.setInputFiles('[name="file"]', file);
    await typeNumber(page, "game", 2);
    await player.submit("import");
    assert.deepEqual([await player.men("white"), await player.men("black")], [["d6"], ["f4"]]);

    await player.press("open-import");
    await page.setInputFiles('[name="file"]', { ...file, buffer: Buffer.from("1. d6 d6") });
    await player.sees("import-error", "d6 is occupied");
    await page.fill("#import textarea", "<b>My game</b>\n1. a1 f4");
    await player.sees("preview", '"<b>My game</b>" is kept as a comment');
    await player.submit("import");
    assert.deepEqual(await player.men("white"), ["a1"]);
  });

  test(
    "with tables, moves show their exact values and the one that decided",
    SERVED_ONLY,
    async (t) => {
      const tables = scratch(t);
      execFileSync(MORRIS, ["solve", "--tables", tables, "--max-men", "3"], { stdio: "ignore" });
      const { player, page } = await openBoard(t, browser, { tables });
      await page.check("#show-values");
      await player.paste("WW.W.W../B.B...B./........ w 0 0 0 30");
      await player.sees("values-unknown", "not known here");

      await player.paste(ON_THE_BRINK);
      await player.tap("c5");
      await page.waitForSelector('[data-point="g7"][aria-label*="win"]');
      assert.equal(await page.locator("#badges .badge").count(), 18);
      const wins = await page.locator('#badges [data-value="win"]').allTextContents();
      assert.deepEqual(
        wins.filter((text) => text !== "W"),
        ["W!"],
        "only the mill is fastest",
      );
      await player.tap("a1 f2 e3 a1");
      await player.press("review");
      await player.sees("summary", "30. c5-a1?? decided the game");
      assert.deepEqual(await page.locator("#move-list .chip").allTextContents(), ["L", "W"]);
      assert.match(await player.text("basis"), /Exact values/);
    },
  );
}

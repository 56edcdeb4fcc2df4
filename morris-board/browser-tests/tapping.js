// A tap does what was under the finger when it began, and nothing else is lost to a stray one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, openBoard } from "./harness.js";

const MILL_NEXT = "WW....B./BBB...../........ w 7 5 0 5";

export default function (browser) {
  test("the second half of a double tap hits nothing that has come up", async (t) => {
    const { player, page } = await openBoard(t, browser, { device: PHONE });
    await player.press("new-game");
    await page.check('#new [name="level"][value=""]');
    await player.doubleTap("#new .primary");
    assert.ok(await page.isHidden("#confirm"), "Resign lies under Start");
    await player.tap("d6");
    await player.resign();
    await player.press("first");
    await player.tap("a1");
    await player.doubleTap("#back");
    assert.deepEqual([await player.moves(), await page.isVisible("#again")], [["d6"], true]);

    await player.paste(MILL_NEXT);
    await player.tap("e3 c3 e4 c4");
    await player.doubleTap("#undo");
    assert.deepEqual(await player.moves(), ["e3", "c3"], "but Undo repeats");
  });

  test("a press does nothing if its button has changed by the release", async (t) => {
    const { player, page } = await openBoard(t, browser);
    await player.press("open-practice");
    await player.press("choose-lesson");
    await page.hover("#back");
    await page.mouse.down();
    await page.evaluate(() => (document.getElementById("back").textContent = "Another job"));
    await page.mouse.up();
    assert.match(await player.text("headline"), /^1 of 5/);
  });

  test("a mill waits for its capture through a hint, a step back and a puzzle", async (t) => {
    const { player } = await openBoard(t, browser);
    await player.paste("1. a7 b6 2. d7 d6");
    await player.press("tab-moves");
    await player.tap("g7");
    await player.press("hint");
    await player.sees("detail", "Your mill still waits");
    for (const id of ["previous", "next", "tab-puzzles", "tab-games", "back"])
      await player.press(id);
    await player.tap("b6");
    assert.equal((await player.moves()).at(-1), "g7xb6");
  });
}

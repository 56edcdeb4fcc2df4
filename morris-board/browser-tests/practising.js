// Puzzles, and the player's own mistakes as puzzles.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openBoard } from "./harness.js";

export default function (browser) {
  test("a puzzle is solved and remembered, and the game waits", async (t) => {
    const { player, page } = await openBoard(t, browser);
    await player.newGame({ level: "" });
    await player.tap("d6");
    await player.press("tab-puzzles");
    await player.sees("puzzle-count", /^0 of \d+ solved/);
    while ((await player.text("headline")) !== "Solved!") {
      await page.waitForSelector('#next[aria-disabled="true"]');
      await player.press("hint");
      await player.tap((await player.text("headline")).match(/[a-g]\d/g).join(" "));
    }
    await player.press("back");
    assert.deepEqual(await player.men("white"), ["d6"]);
    await page.reload();
    await player.settled();
    await player.press("tab-puzzles");
    await player.sees("puzzle-count", /^1 of/);
  });

  test("a mistake is posed again, and a wrong try is answered", async (t) => {
    const { player } = await openBoard(t, browser);
    await player.paste('[FEN "WW....../....B.../W....BB. w 0 0 0 30"]\n\n30. c5-a1 f2-e3xa7 0-1');
    await player.press("practise");
    await player.tap("c5 a1");
    assert.match(await player.text("detail"), /c5-a1 .*lose.*: Dark answers f2-e3x/);
    await player.press("retry");
    await player.tap("c5 g7 f2");
    assert.equal(await player.text("headline"), "Solved!");
    await player.press("back");
    await player.sees("summary", "decided the game");
  });
}

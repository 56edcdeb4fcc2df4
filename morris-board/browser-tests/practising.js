// The lesson, puzzles, the player's own mistakes, drills and the explorer.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, openBoard } from "./harness.js";

export default function (browser) {
  test("a newcomer is told the aim, takes the lesson, and goes on to Easy", async (t) => {
    const { player, page } = await openBoard(t, browser, { device: PHONE });
    assert.match(await player.text("detail"), /Three in a row.*two men to win/);
    await player.press("offer-lesson");
    for (const taps of ["b4", "g7 d2", "g4 g7 d2", "e3 f6"]) {
      await player.tap(taps);
      await player.press("next-puzzle");
    }
    await player.tap("c3 g7 b6");
    await player.press("first-game");
    await player.sees("far-tray", "Easy");
    assert.ok(await page.isHidden("#offer-lesson"));
    await page.click('header a[href="rules.html"]');
    await page.click('a[href$="#lesson"]');
    await player.sees("headline", "1 of 5");
  });

  test("a puzzle outlasts a look at the games, and its solution does not count", async (t) => {
    const { player, page } = await openBoard(t, browser);
    await player.press("tab-puzzles");
    await player.press("solution");
    const [first] = (await player.text("detail")).match(/[a-g]\d\S*(?<!\.)/);
    await page.waitForSelector('#next[aria-disabled="true"]');
    await player.sees("puzzle-count", /^0 of \d+ solved/);
    await player.press("open-practice");
    await player.press("choose-puzzles");
    await player.tap(first.match(/[a-g]\d/g).join(" "));
    await page.waitForSelector('#next[aria-disabled="true"]');
    const board = async () => [await player.text("headline"), await player.men("white")];
    const halfSolved = await board();
    assert.match(halfSolved[0], /Keep going/);
    for (const id of ["tab-games", "tab-moves", "tab-puzzles"]) await player.press(id);
    assert.deepEqual(await board(), halfSolved);
  });

  test("a mistake is posed again, a wrong try is answered, and practice ends", async (t) => {
    const { player, page } = await openBoard(t, browser);
    await player.paste('[FEN "WW....../....B.../W....BB. w 0 0 0 30"]\n\n30. c5-a1 f2-e3xa7 0-1');
    await player.press("practise");
    await player.sees("detail", "Mistake 1 of 1");
    await player.tap("c5 a1");
    assert.match(await player.text("detail"), /c5-a1 .*lose.*: Dark answers f2-e3x/);
    await player.doubleTap("#retry");
    await player.sees("headline", "to play and win");
    await player.tap("c5 g7 f2");
    assert.match(await page.innerText("#status"), /Solved!\s+.*1 of 1 without help/);
    await player.press("back");
    await player.sees("summary", "decided the game");
  });

  test("after Back to game, a move is no longer the explorer's", async (t) => {
    const { player } = await openBoard(t, browser);
    await player.press("tab-explore");
    await player.tap("d6");
    await player.press("back");
    await player.tap("a1");
    await player.sees("detail", "Computer placed");
  });

  test("an ending is drilled, and the explorer steps into a move", async (t) => {
    const { player, page } = await openBoard(t, browser);
    await player.press("open-practice");
    await page.selectOption("#ending", "7v4");
    await player.press("choose-win");
    await player.press("hint");
    await player.sees("headline", "Hint: ");
    await player.tap((await player.text("headline")).match(/[a-g]\d/g).join(" "));
    await player.sees("detail", "The computer plays");
    await player.press("undo");
    await player.sees("detail", "7 men against 4");

    await player.press("tab-explore");
    await player.sees("reach", "opening book");
    const move = await page.textContent("#explored b");
    await page.click("#explored button");
    await player.sees("caption", "Variation");
    assert.deepEqual(
      [await player.moves(), await player.text("headline")],
      [[move], "Dark to move"],
    );
  });
}

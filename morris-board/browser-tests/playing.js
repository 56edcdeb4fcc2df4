// Whole games, the computer, and the tally.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, fewMen, openBoard } from "./harness.js";
import { SERVED_ONLY } from "./hosts.js";

/** Light builds a running mill between d7 and d6. */
const WHOLE_GAME = `
  a7 a1 d7 d1 g7xa1 c3 b6 e3 f6 c5 b2 a1 g4 a4 f2 e4 c4 f4
  d7-d6xe4 e3-d3 d6-d7xc5 d3-e3 d7-d6xf4 e3-d3 d6-d7xc3 d3-e3 d7-d6xe3 d1-g1 d6-d7xg1`;

export default function (browser) {
  test("two people play a whole game by taps", async (t) => {
    const { player } = await openBoard(t, browser, { device: PHONE });
    await player.newGame({ level: "" });
    await player.tap(WHOLE_GAME.trim().replaceAll(/[-x\s]+/g, " "));
    assert.deepEqual(await player.moves(), WHOLE_GAME.trim().split(/\s+/));
    assert.equal(await player.text("headline"), "Light wins");
    assert.equal(await player.text("detail"), "Dark has only two men left.");
  });

  test("a whole game against the computer ends in the tally, once", async (t) => {
    const { player, page } = await openBoard(t, browser);
    await player.newGame({ level: "Hard" }, fewMen(3));
    const ended = () => page.locator("#again").isVisible();
    const answered = () => page.waitForSelector('#status:not([data-mood="thinking"])');
    const playOut = async () => {
      while (!(await ended())) {
        for (const offer of ["place", "lift", "target", "take"]) {
          const [point] = await player.offered(offer);
          if (point) await player.tap(point);
          if (point && offer === "place") break;
        }
        await answered();
      }
    };
    await playOut();
    assert.deepEqual(
      [await player.text("headline"), await player.text("detail")],
      ["The computer wins", "You have only two men left."],
    );
    assert.equal(await player.tally("Hard"), "0 0 1");
    await player.press("undo");
    await playOut();
    assert.equal(await player.tally("Hard"), "0 0 1");
  });

  test("undo and resignation work while the computer thinks", SERVED_ONLY, async (t) => {
    const { player, page } = await openBoard(t, browser, { moveTime: 60_000 });
    await player.newGame({ level: "Hard" });
    await player.tap("d6");
    // The search begins after a short pause.
    await page.waitForTimeout(500);
    await player.press("undo");
    assert.deepEqual([await player.moves(), await player.text("headline")], [[], "Your move"]);
    await player.tap("d2");
    await player.resign();
    assert.deepEqual([await player.moves(), await player.tally("Hard")], [["d2"], "0 0 1"]);
  });

  test("leaving a begun game is a loss, after a warning, even from the empty board", async (t) => {
    const { player } = await openBoard(t, browser);
    await player.tap("d6");
    await player.sees("headline", "Your move");
    await player.press("hint");
    await player.sees("headline", /Hint: [a-g][1-7]/);
    assert.match(await player.text("detail"), /drawn with best play.*Exact values/);
    await player.press("undo");
    await player.press("new-game");
    assert.match(await player.text("new-warning"), /count as a loss/);
    await player.press("new-cancel");
    assert.equal(await player.tally("Normal"), "0 0 0");
    await player.newGame({ level: "Easy" });
    await player.newGame({});
    assert.deepEqual(
      [await player.tally("Normal"), await player.tally("Easy")],
      ["0 0 1", "0 0 0"],
    );
  });

  test("a step of the ladder is played, remembered and counted", async (t) => {
    const { player, page } = await openBoard(t, browser);
    await player.newGame({ level: "ladder" }, () => page.selectOption("#step", "Step 3"));
    await player.tap("d6");
    await player.sees("detail", "Computer placed");
    await player.newGame({});
    assert.match(await player.text("far-tray"), /Step 3/);
    assert.equal(await player.tally("Step 3"), "0 0 1");
  });

  test("the side, its colour and who begins can be chosen", async (t) => {
    const { player, page } = await openBoard(t, browser);
    await player.newGame({ side: "black", tint: "blue", first: "own" });
    await player.tap("d6");
    assert.deepEqual(await player.men("black"), ["d6"]);
    const body = await page.$eval('[data-on="d6"]', (man) => getComputedStyle(man).backgroundColor);
    assert.equal(body, "rgb(16, 51, 110)");
    await player.newGame({ first: "other" });
    await player.sees("detail", "Computer placed");
    await player.newGame({ level: "", first: "die" });
    assert.equal(await page.locator(".die").count(), 2);
    const [, winner] = (await player.text("detail")).match(/(\w+) won the throw/);
    assert.equal(await player.text("headline"), `${winner} to move`);
  });
}

// What survives a reload, a restart and another tab.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Player, openBoard } from "./harness.js";
import { SERVED_ONLY, serve } from "./hosts.js";

export default function (browser) {
  test("the game and the tally survive a reload", async (t) => {
    const { player, page } = await openBoard(t, browser);
    await player.resign();
    await player.press("again");
    await player.sees("headline", "Your move");
    await player.tap("d6");
    await page.reload();
    await player.sees("detail", "Computer placed");
    const moves = await player.moves();
    assert.deepEqual([moves[0], await player.tally("Normal")], ["d6", "0 0 1"]);
  });

  test("they survive restarts on any port too", SERVED_ONLY, async (t) => {
    const { player, server, context } = await openBoard(t, browser);
    await player.resign();
    await player.press("again");
    await player.sees("headline", "Your move");
    await player.tap("d6");
    await player.sees("detail", "Computer placed");
    const moves = await player.moves();
    await server.stop();
    await player.press("undo");
    assert.match(await player.text("notice"), /does not answer/);
    const elsewhere = await serve(t, { saves: server.saves });
    const again = await Player.open(context, elsewhere.url);
    assert.deepEqual([await again.moves(), await again.tally("Normal")], [moves, "0 0 1"]);

    await elsewhere.stop();
    await serve(t, { saves: server.saves, port: new URL(elsewhere.url).port });
    await again.press("undo");
    assert.deepEqual(await again.moves(), []);
  });

  test("the analysis resumes after a restart", SERVED_ONLY, async (t) => {
    const { player, server } = await openBoard(t, browser);
    await player.newGame({ level: "" });
    await player.tap("d6");
    await server.stop();
    await player.press("tab-analysis");
    await player.sees("notice", "does not answer");
    await serve(t, { saves: server.saves, port: new URL(server.url).port });
    await player.sees("summary", "so far");
    assert.equal(await player.text("notice"), "");
  });

  test("play goes on after a failed save, and the next one makes up", SERVED_ONLY, async (t) => {
    const { player, server } = await openBoard(t, browser);
    const folder = join(server.saves, "browser");
    const obstacle = join(folder, readdirSync(folder)[0].replace(".json", ".draft"));
    mkdirSync(obstacle);
    await player.tap("d6");
    await player.sees("headline", "Your move");
    assert.match(await player.text("notice"), /is not saved: cannot write/);
    rmdirSync(obstacle);
    await player.press("undo");
    assert.equal(await player.text("notice"), "");
  });

  test("a finished game is kept in the list, reviewed, downloaded and deleted", async (t) => {
    const { player, page } = await openBoard(t, browser);
    await player.newGame({ level: "" });
    await player.tap("d6");
    await player.resign();
    await player.press("again");
    await player.sees("move-list", "No moves yet");
    await player.press("tab-games");
    assert.match(await player.fileFrom("[data-download-game]"), /1\. d6 1-0/);
    await page.click("[data-review-game]");
    await player.sees("move-list", "d6");
    await player.press("tab-games");
    await player.sees("game-list", "On the board");
    await page.click("[data-delete-game]");
    await player.press("confirm-yes");
    await player.press("tab-games");
    await page.waitForSelector("#no-games");
  });

  test("a link opens its game, and asks first if that would cost one", async (t) => {
    const { player, page, context } = await openBoard(t, browser);
    await player.tap("d6");
    await player.sees("detail", "Computer placed");
    await player.press("open-export");
    const link = await page.inputValue("#game-link");
    await player.submit("export");
    const other = await Player.open(context, link);
    await other.sees("move-list", "d6");
    assert.deepEqual(
      [await other.men("black"), new URL(other.page.url()).hash],
      [await player.men("black"), ""],
    );
    await page.bringToFront();
    await page.evaluate((link) => (location.href = link), link);
    await player.sees("import-warning", "count as a loss");
  });

  test("a waiting mill, a lesson and a set-up outlast the rules and a reload", async (t) => {
    const { player, page } = await openBoard(t, browser);
    await player.newGame({ level: "" });
    await player.tap("a7 b6 d7 d6 g7");
    await player.press("open-practice");
    await player.press("choose-lesson");
    await player.tap("d6");
    await player.press("next-puzzle");
    await page.click('a[href="rules.html"]');
    await page.click('a[href="index.html"]');
    await player.sees("headline", "2 of 5");
    await player.press("back");
    await player.press("open-setup");
    await player.tap("a1");
    await page.reload();
    await player.settled();
    assert.deepEqual(await player.men("white"), ["a1", "a7", "d7"]);
    await player.press("back");
    await player.tap("b6");
    assert.equal((await player.moves()).at(-1), "g7xb6");
  });

  test("the list of games follows what another tab has done", async (t) => {
    const { player, page, server, context } = await openBoard(t, browser);
    const other = await Player.open(context, server.url);
    await other.newGame({ level: "" });
    await other.tap("d6");
    await page.bringToFront();
    await player.press("tab-games");
    await page.click("[data-delete-game]");
    await other.page.bringToFront();
    await other.newGame({ level: "" });
    await other.tap("a1");
    await page.bringToFront();
    await player.press("confirm-yes");
    await player.sees("notice", "no longer");
    await player.sees("game-list", /1\. a1.*1\. d6/);
  });

  test("a tab that shows the rules keeps its game", async (t) => {
    const { player, page, server, context } = await openBoard(t, browser);
    await player.newGame({ level: "" });
    await player.tap("d6");
    await page.click('a[href="rules.html"]');
    await page.waitForLoadState();
    assert.deepEqual(await (await Player.open(context, server.url)).moves(), []);
    await page.click('a[href="index.html"]');
    await player.sees("move-list", "d6");
  });

  test("two tabs play their own games, and a closed tab's game comes back", async (t) => {
    const { player: first, server, context } = await openBoard(t, browser);
    await first.newGame({ level: "" });
    await first.tap("d6");
    const second = await Player.open(context, server.url);
    await second.tap("a1 g7");
    await first.tap("f4");
    await second.page.reload();
    await second.settled();
    assert.deepEqual(
      [await first.moves(), await second.moves()],
      [
        ["d6", "f4"],
        ["a1", "g7"],
      ],
    );

    // A duplicated tab starts with the original's session storage.
    const [copy] = await Promise.all([
      context.waitForEvent("page"),
      first.page.evaluate(() => void open("index.html")),
    ]);
    await copy.locator("#move-list", { hasText: "No moves yet" }).waitFor();

    await second.page.close();
    const third = await Player.open(context, server.url);
    assert.deepEqual(await third.moves(), ["a1", "g7"]);
  });
}

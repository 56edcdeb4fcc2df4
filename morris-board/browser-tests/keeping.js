// What survives a reload, a restart and another tab.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Player, serve, sitDown } from "./harness.js";

export default function (browser) {
  test("the game and the tally survive a reload, and restarts on any port", async (t) => {
    const { player, page, server, context } = await sitDown(t, browser);
    await player.resign();
    await player.press("again");
    await player.tap("d6");
    await page.reload();
    await player.sees("detail", "Computer placed");
    const moves = await player.moves();
    assert.deepEqual([moves[0], await player.tally("Normal")], ["d6", "0 0 1"]);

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

  test("two tabs play their own games, and a closed tab's game comes back", async (t) => {
    const { player: first, server, context } = await sitDown(t, browser);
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
      first.page.evaluate(() => void open("/")),
    ]);
    await copy.locator("#move-list", { hasText: "No moves yet" }).waitFor();

    await second.page.close();
    const third = await Player.open(context, server.url);
    assert.deepEqual(await third.moves(), ["a1", "g7"]);
  });
}

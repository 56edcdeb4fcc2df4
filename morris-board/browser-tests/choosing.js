// The choices before a game: its opponent, its rules and its position.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, openBoard, typeNumber } from "./harness.js";

const FROM_PLAYOK = '[Site "PlayOK"]\n\n1. d6 f4 *';

export default function (browser) {
  test("a record's rules are named, can be overruled, and do not stay", async (t) => {
    const { player } = await openBoard(t, browser);
    const rules = () => player.text("rules-in-force");
    await player.paste(FROM_PLAYOK);
    assert.equal(await rules(), "Nine Men's Morris: a double mill takes two men");
    await player.press("force-rules");
    assert.deepEqual([await rules(), (await player.moves()).length], ["Nine Men's Morris", 2]);
    await player.paste(FROM_PLAYOK, "", "lasker");
    assert.equal(await rules(), "Lasker Morris");
    await player.paste("1. d6");
    assert.equal(await rules(), "Nine Men's Morris");
    await player.paste(FROM_PLAYOK);
    await player.newGame({});
    assert.deepEqual(
      [await rules(), await player.text("headline")],
      ["Nine Men's Morris", "Your move"],
      "the opponent is still the one last chosen, and the review is closed",
    );
    assert.equal(await player.page.locator("#suggestion *, #analysis:visible").count(), 0);
  });

  test("house rules are in view on a phone, and a bad one is shown even if folded", async (t) => {
    const { player, page } = await openBoard(t, browser, { device: PHONE });
    await player.press("new-game");
    assert.ok(await player.fit("house-rules"));
    await page.click("#house-rules summary");
    await typeNumber(page, "men", 13);
    await page.click("#house-rules summary");
    await page.click("#new .primary");
    assert.equal(
      await player.text("new-error"),
      "Men for each side: give a whole number from 3 to 12.",
    );
    await typeNumber(page, "men", 9);
    await page.selectOption("#variant", "morabaraba");
    await player.press("tournament");
    await player.submit("new");
    assert.match(
      await player.text("rules-in-force"),
      /^Morabaraba: no going straight back.*20 turns/,
    );
  });

  test("a position is set up by tapping, and two people can agree a draw", async (t) => {
    const { player, page } = await openBoard(t, browser);
    await player.press("open-setup");
    await player.press("clear-setup");
    await player.press("play-setup");
    await player.sees("notice", "Light needs at least three men");
    await player.tap("a7 d7 c5 a1 d1 b4 a1 d1 b4");
    await page.check('[name="mover"][value="black"]');
    await page.selectOption('#setup-form [name="level"]', "");
    await player.press("play-setup");
    assert.equal(
      await player.download("download-position"),
      "WW...BB./.......B/W....... b 0 0 0 1\n",
    );
    await player.press("draw");
    await player.press("confirm-yes");
    await player.sees("detail", "agreed");
  });
}

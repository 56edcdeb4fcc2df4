// Making moves by touch, mouse and keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CHROMIUM_ONLY, PHONE, openBoard } from "./harness.js";

const SLIDING = "WW.W..B./...B.B.W/B....... w 0 0 0 20";
const FLYING = "WW.W..B./...B.B../B....... w 0 0 0 20";

export default function (browser) {
  test("a mill rings the men that may be taken, and can be taken back", async (t) => {
    const { player } = await openBoard(t, browser, { device: PHONE });
    await player.paste("WW....B./BBB...../........ w 7 5 0 5");
    await player.tap("g7");
    assert.deepEqual(await player.offered("take"), ["a1"]);
    await player.tap("b6");
    assert.match(await player.text("notice"), /b6 is in a mill/);
    await player.tap("g7");
    assert.deepEqual([await player.men("white"), await player.moves()], [["a7", "d7"], []]);
    await player.tap("g7 a1");
    assert.deepEqual(await player.moves(), ["g7xa1"]);
    assert.equal(await player.page.locator("#mills .mill").count(), 2);
    assert.ok(await player.page.evaluate(() => document.documentElement.scrollWidth <= 360));
  });

  test("a double tap is one tap, and a mill that stands is not drawn again", async (t) => {
    const { player, page } = await openBoard(t, browser);
    await player.paste("WW....B./BBB...../........ w 7 5 0 5");
    const band = await page.$("#mills .mill");
    for (const point of ["g7", "a1"]) {
      await player.doubleTap(`[data-point="${point}"]`);
    }
    assert.deepEqual(await player.moves(), ["g7xa1"]);
    assert.ok(await band.evaluate((mill) => mill.isConnected));
  });

  test("a lifted man lights up where he can go, and three men fly", async (t) => {
    const { player } = await openBoard(t, browser);
    await player.paste(SLIDING);
    await player.tap("g4");
    assert.deepEqual(await player.offered("target"), ["g1", "g7"]);
    await player.paste(FLYING);
    await player.tap("g4");
    assert.equal((await player.offered("target")).length, 17);
    await player.tap("c3");
    assert.deepEqual(await player.moves(), ["g4-c3"]);
  });

  test("a man is dragged by mouse, and returns from a point he cannot reach", async (t) => {
    const { player, page } = await openBoard(t, browser, {
      device: { reducedMotion: "no-preference" },
    });
    await player.paste(SLIDING);
    const at = await player.centres();
    for (const [to, moves] of [
      ["e3", []],
      ["g1", ["g4-g1"]],
    ]) {
      await page.mouse.move(...at.g4);
      await page.mouse.down();
      await page.mouse.move(...at[to], { steps: 3 });
      await page.mouse.up();
      await player.settled();
      assert.deepEqual(await player.moves(), moves);
    }
    assert.deepEqual(await player.men("white"), ["a7", "b4", "d7", "g1"]);
  });

  test("a man is dragged by touch", CHROMIUM_ONLY, async (t) => {
    const { player, page, context } = await openBoard(t, browser, { device: PHONE });
    await player.paste(SLIDING);
    const at = await player.centres();
    const session = await context.newCDPSession(page);
    for (const [type, point] of [
      ["touchStart", "g4"],
      ["touchMove", "f6"],
      ["touchMove", "g7"],
    ]) {
      const [x, y] = at[point];
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await player.sees("headline", "Mill!");
  });

  test("the keyboard alone plays, and points say what they hold", async (t) => {
    const { player, page } = await openBoard(t, browser);
    for (const key of ["Tab", "Tab", "Tab", "Tab", "ArrowRight", "ArrowDown", "Enter"])
      await page.keyboard.press(key);
    await player.sees("detail", "Computer placed");
    assert.equal(await player.point("d6").getAttribute("aria-label"), "d6, light man");
    for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
    await player.sees("move-list", "No moves yet");
    await page.focus("#hint");
    await page.keyboard.press("Enter");
    await player.sees("headline", "Hint");
    assert.equal(await player.focused(), "hint");
    await player.resign();
    assert.equal(await player.focused(), "review");
  });

  test("variants and house rules reach the board", async (t) => {
    const { player, page } = await openBoard(t, browser);
    await player.newGame({ level: "" }, async () => {
      await page.selectOption("#variant", "twelve");
      await page.click("#house-rules summary");
      await page.check('[name="double-capture"]');
    });
    assert.equal(await page.locator("#hand-white .man").count(), 12);
    await player.tap("b6 g1 c5 d2 d7 e4 g7 c3 a7 g1");
    assert.match(await player.text("headline"), /Take another/);
    await player.tap("d2");
    assert.equal((await player.moves()).at(-1), "a7xg1xd2");

    await player.newGame({}, () => page.selectOption("#variant", "lasker"));
    const rules = await player.text("rules-in-force");
    assert.equal(rules, "Lasker Morris: a double mill takes two men");
    await player.tap("a7 g1 a7 d7 a1");
    assert.deepEqual(await player.moves(), ["a7", "g1", "a7-d7", "a1"]);
  });
}

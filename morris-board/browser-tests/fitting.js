// Every state of the page fits a small screen with a wide font, and no control is covered.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { openBoard } from "./harness.js";

const SCREENS = [
  [360, 640],
  [320, 568],
  [568, 320],
];
/** With a folder in MORRIS_SCREENSHOTS, each state is also saved there, light and dark. */
const SCREENSHOTS = process.env.MORRIS_SCREENSHOTS;
const LOST_GAME = `[White "A player with a long name"]
[FEN "WW....../....B.../W....BB. w 0 0 0 30"]

30. c5-a1 {Overlooks the mill.} (30. c5-g7xf2) f2-e3xa7 0-1`;

/** Runs in the page, and names whatever leaves the screen or its box, or lies under another. */
export function faults() {
  const root = document.querySelector("dialog[open]") ?? document.body;
  const name = (element) => element.id || element.dataset.point || element.textContent;
  const found = [];
  for (const box of [document.documentElement, root, ...root.querySelectorAll("#panel")]) {
    if (box.scrollWidth > box.clientWidth + 1) found.push(`${box.tagName} scrolls sideways`);
  }
  for (const control of root.querySelectorAll("button, a, select, input, textarea, summary")) {
    if (!control.checkVisibility()) continue;
    control.scrollIntoView({ block: "center" });
    const [{ left, right, top, height }] = control.getClientRects();
    const hit = document.elementFromPoint((left + right) / 2, top + height / 2);
    const spills = control.matches("button") && control.scrollWidth > control.clientWidth + 1;
    if (left < 0 || right > innerWidth) found.push(`${name(control)} leaves the screen`);
    else if (!control.contains(hit)) found.push(`${name(control)} is under ${hit && name(hit)}`);
    else if (spills) found.push(`${name(control)} spills`);
  }
  for (const scrolled of document.querySelectorAll("*")) scrolled.scrollTop = 0;
  return found;
}

/** Verdana and DejaVu Sans are as wide as interface fonts get. The spacing stands in for them. */
function widenFont() {
  document.body.style.fontFamily = '"DejaVu Sans", Verdana, sans-serif';
  const probe = new OffscreenCanvas(1, 1).getContext("2d");
  probe.font = `100px ${document.body.style.fontFamily}`;
  if (probe.measureText("a").width < 60) document.body.style.letterSpacing = "0.06em";
}

export default function (browser) {
  test("every state fits a small screen, and nothing covers a control", async (t) => {
    const { player, page } = await openBoard(t, browser);
    const found = [];
    const press = async (...ids) => {
      for (const id of ids) await player.press(id);
    };
    async function check(state) {
      for (const [width, height] of SCREENSHOTS ? [[1280, 800], ...SCREENS] : SCREENS) {
        await page.setViewportSize({ width, height });
        const where = `${state} at ${width}x${height}`;
        found.push(...(await page.evaluate(faults)).map((fault) => `${where}: ${fault}`));
        for (const colorScheme of SCREENSHOTS ? ["light", "dark"] : []) {
          await page.emulateMedia({ colorScheme });
          const path = join(SCREENSHOTS, `${state}-${width}-${colorScheme}.png`);
          const fullPage = width < height && !(await page.$("dialog[open]"));
          await page.screenshot({ path, fullPage });
        }
      }
    }

    await page.evaluate(widenFont);
    await page.setViewportSize({ width: 360, height: 640 });
    assert.ok(await player.fit("open-practice", "offer-lesson"), "in view with no scrolling");
    await check("first");
    await press("tab-explore");
    await page.click("#explored button");
    await player.sees("caption", "Variation");
    await page.waitForSelector("#explored button");
    await check("explorer");
    await press("back", "open-practice");
    await check("practice-menu");
    await press("choose-lesson", "next-puzzle");
    await check("lesson");
    await press("open-practice", "choose-puzzles");
    await check("puzzle");
    await press("open-practice", "choose-hold");
    await check("drill");
    await press("back", "open-setup");
    await player.tap("a7 d7 g4 a1 a1");
    await check("setup");
    await press("back", "open-import");
    await page.fill("#import-text", '[Result "1-0"]\n\n1. d6 f4 2. d2');
    await player.sees("preview", "cut off");
    await check("paste");
    await press("import-cancel");
    await player.paste(LOST_GAME);
    await page.waitForSelector("#practise-now");
    await check("review");
    await press("practise-now");
    await player.sees("caption", "Mistake 1 of 1");
    await player.tap("c5 a1");
    await check("mistake");
    await press("back", "open-export");
    await check("share");
    await player.submit("export");
    await player.paste("WW.W..../B.B...B./........ w 0 0 0 30");
    await press("open-setup");
    await page.selectOption('#setup-form [name="level"]', "Step 9");
    await press("play-setup");
    await player.tap("g4 g7 b6");
    await player.sees("next-step", "Play Step 10");
    await press("tab-games");
    await player.sees("game-list", "On the board");
    await check("won");
    await page.click("[data-delete-game]");
    await check("confirm");
    await page.keyboard.press("Escape");
    await press("new-game");
    await page.click("#house-rules summary");
    await check("new-game");
    await page.keyboard.press("Escape");
    await player.newGame({ level: "", first: "die" });
    await page.evaluate(async () => {
      const main = document.querySelector("script").src;
      const { showDownload } = await import(new URL("downloads.js", main));
      showDownload({ what: "what the computer has learned", loaded: 1, total: 3 });
    });
    await check("download");
    await page.click('header a[href="rules.html"]');
    await page.waitForSelector("#marks");
    await page.evaluate(widenFont);
    await check("rules");
    assert.deepEqual(found, []);
  });
}

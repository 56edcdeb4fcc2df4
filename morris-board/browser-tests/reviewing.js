// Records in and out, the move list and the analysis.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { MORRIS, scratch, sitDown } from "./harness.js";

/** Light can win at once with c5-g7, and loses at once with c5-a1. */
const ON_THE_BRINK = "WW....../....B.../W....BB. w 0 0 0 30";

export default function (browser) {
  test("a pasted record is stepped through, analysed and downloaded", async (t) => {
    const { player, page } = await sitDown(t, browser);
    await player.paste(`[FEN "${ON_THE_BRINK}"]\n\n30. c5-a1 f2-e3xa7 0-1`);
    await player.sees("summary", "marked");
    assert.deepEqual(await player.moves(), ["c5-a1??", "f2-e3xa7"]);
    await page.click('#move-list [data-ply="1"]');
    assert.match(await player.text("comment"), /c5-g7x.. was better/);
    assert.match(await page.locator("#lines li").first().textContent(), /f2-e3x/);
    assert.ok((await page.locator("#graph .fault").count()) > 0);
    await page.keyboard.press("ArrowLeft");
    assert.deepEqual(await player.men("white"), ["a7", "c5", "d7"]);

    await player.press("open-export");
    const download = async (id) => {
      const [file] = await Promise.all([page.waitForEvent("download"), page.click(`#${id}`)]);
      return readFileSync(await file.path(), "utf8");
    };
    assert.match(await download("download-record"), /30\. c5-a1 f2-e3xa7 0-1/);
    assert.equal(await download("download-position"), `${ON_THE_BRINK}\n`);
  });

  test("faults in a record are explained as text, and a file may be UTF-16", async (t) => {
    const { player, page } = await sitDown(t, browser);
    await player.press("open-import");
    await page.fill("#import textarea", "1. d6 d6");
    await page.click("#import .primary");
    await player.sees("import-error", "d6 is occupied");
    const buffer = Buffer.from("\ufeff1. a7 a1 1-0\r\n\r\n1. d6 f4 0-1", "utf16le");
    await page.setInputFiles('[name="file"]', {
      name: "games.pgn",
      mimeType: "text/plain",
      buffer,
    });
    await page.fill('[name="game"]', "2");
    await player.submit("import");
    assert.deepEqual([await player.men("white"), await player.men("black")], [["d6"], ["f4"]]);
    await player.paste("<b>My game</b>\n1. d6 f4");
    assert.match(await player.text("notice"), /"<b>My game<\/b>" is kept as a comment/);
  });

  test("with tables, moves show their exact values and the one that decided", async (t) => {
    const tables = scratch(t);
    execFileSync(MORRIS, ["solve", "--tables", tables, "--max-men", "3"], { stdio: "ignore" });
    const { player, page } = await sitDown(t, browser, { flags: ["--tables", tables] });
    await page.check("#show-values");
    await player.sees("values-unknown", "No table covers");

    await player.paste(ON_THE_BRINK);
    await player.tap("c5");
    await page.waitForSelector('[data-point="g7"][aria-label*="win"]');
    assert.equal(await page.locator("#badges .badge").count(), 18);
    assert.equal(await page.locator('#badges [data-value="win"]').first().textContent(), "W");
    await player.tap("a1 f2 e3 a1");
    await player.press("review");
    await player.sees("summary", "30. c5-a1 decided the game");
    assert.deepEqual(await page.locator("#move-list .chip").allTextContents(), ["L", "W"]);
  });
}

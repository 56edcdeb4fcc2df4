// What only the static site does: downloads, workers, the browser's storage, and working offline.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { CHROMIUM_ONLY, PATIENCE_MS, Player, openBoard, openProfile } from "./harness.js";
import { STATIC_ONLY, serve } from "./hosts.js";

const NETWORKS = /(^|\/)(?!engine-|page-)[^/]+\.bin$/;
const MEGABYTE = 1_000_000;
/** Playwright cannot take over the requests that pass through a service worker. */
const NO_SERVICE_WORKER = { device: { serviceWorkers: "block" } };

const STATIC_IN_CHROMIUM = { skip: STATIC_ONLY.skip || CHROMIUM_ONLY.skip };

const controlled = (page) =>
  page.evaluate(
    () =>
      navigator.serviceWorker.controller ||
      new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = () => resolve())),
  );

async function playAgainst(player, level, more) {
  await player.newGame({ level }, more);
  await player.tap("d6");
  await player.sees("detail", "Computer placed");
}

export default function (browser) {
  test("under 1 MB is downloaded to play Normal, and to work offline", STATIC_ONLY, async (t) => {
    const { player, page, server } = await openBoard(t, browser);
    await player.tap("d6");
    await player.sees("detail", "Computer placed");
    await controlled(page);
    t.diagnostic(`${server.bytesSent()} bytes`);
    assert.ok(server.bytesSent() < MEGABYTE, `${server.bytesSent()} bytes`);
  });

  test("it can be installed, and plays with its host gone", STATIC_IN_CHROMIUM, async (t) => {
    const { player, page, server, context } = await openBoard(t, browser);
    await controlled(page);
    const devtools = await context.newCDPSession(page);
    const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
    const obstacles = installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito");
    assert.deepEqual(obstacles, []);
    await playAgainst(player, "Hard");
    await server.stop();
    await page.goto(new URL("rules.html", server.url).href);
    await page.goto(new URL("./?from=home", server.url).href);
    await player.settled();
    assert.equal((await player.moves()).length, 2);
    await playAgainst(player, "Hard");
  });

  test("Hard plays every variant, and so does the top step", STATIC_ONLY, async (t) => {
    const { player, page } = await openBoard(t, browser);
    for (const variant of ["twelve", "morabaraba", "lasker"]) {
      await playAgainst(player, "Hard", () => page.selectOption("#variant", variant));
    }
    await playAgainst(player, "ladder", () => page.selectOption("#step", "Step 10"));
  });

  test("Hard begins only with its network, and says why it cannot move", STATIC_ONLY, async (t) => {
    let network = () => null;
    const alter = (name, content) => (NETWORKS.test(name) ? network(content) : content);
    const { player, page } = await openBoard(t, browser, { alter });
    await player.press("new-game");
    await page.check('#new [name="level"][value="Hard"]');
    await page.click("#new .primary");
    await player.sees("new-error", /could not be downloaded.*404/);
    network = () => "<h1>Sign in to this Wi-Fi</h1>";
    await page.click("#new .primary");
    await player.sees("new-error", "the file is damaged");
    // Firefox logs a damaged stream even where the page has caught that.
    player.faults = player.faults.filter((fault) => !fault.includes("data is corrupted"));
    await player.press("new-cancel");
    assert.match(await player.text("far-tray"), /Normal/);

    network = (content) => content;
    await player.newGame({ level: "Hard" });
    network = () => null;
    await page.evaluate(() => caches.delete("morris files /games/morris/"));
    await page.reload();
    await player.settled();
    await player.tap("d6");
    await player.sees("headline", "cannot move");
    await player.press("new-game");
    assert.equal(await player.text("new-warning"), "", "leaving is no loss");
    await player.press("new-cancel");
    network = (content) => content;
    await player.sees("detail", "Computer placed");
    assert.deepEqual([await page.isVisible("#loading"), await player.text("notice")], [false, ""]);
  });

  test("a missing engine is reported, and tried again", STATIC_ONLY, async (t) => {
    let isMissing = true;
    const alter = (name, content) => (isMissing && name.startsWith("engine-") ? null : content);
    const context = await openProfile(t, browser);
    const page = await context.newPage();
    await page.goto((await serve(t, { alter })).url);
    await page.locator("#notice", { hasText: /could not be downloaded.*404/ }).waitFor();
    isMissing = false;
    await page.locator("#headline", { hasText: "Your move" }).waitFor();
  });

  test(
    "an update is kept whole, with the networks, or not at all",
    STATIC_IN_CHROMIUM,
    async (t) => {
      let update = (name, content) => content;
      const alter = (name, content) => update(name, content);
      const { page } = await openBoard(t, browser, { alter });
      await controlled(page);
      const install = () =>
        page.evaluate(async () => {
          const { installing } = await (await navigator.serviceWorker.ready).update();
          await new Promise((resolve) => (installing.onstatechange = resolve));
          return installing.state;
        });
      const kept = (older) =>
        page.evaluate(async (older) => {
          const cache = await caches.open("morris files /games/morris/");
          if (older) await cache.put(older, new Response(""));
          return (await cache.keys()).map(({ url }) => url.split("/").at(-1).split("-")[0]);
        }, older);
      await kept("lasker-000000000000.bin");
      const newer = (name, content) => (name === "service-worker.js" ? `${content}\n` : content);
      update = (name, content) => (name.startsWith("page-") ? "stale" : newer(name, content));
      assert.equal(await install(), "redundant");
      update = newer;
      assert.equal(await install(), "installed");
      assert.deepEqual((await kept()).sort(), ["engine", "lasker", "lasker"]);
    },
  );

  test("an app on an iPhone's home screen fetches the networks", STATIC_ONLY, async (t) => {
    let fetched;
    const isFetched = new Promise((resolve) => (fetched = resolve));
    const alter = (name, content) => (NETWORKS.test(name) ? (fetched(name), null) : content);
    const context = await openProfile(t, browser);
    await context.addInitScript(() => (navigator.standalone = true));
    await Player.open(context, (await serve(t, { alter })).url);
    const nothing = pause(PATIENCE_MS, "nothing", { ref: false });
    assert.match(await Promise.race([isFetched, nothing]), NETWORKS);
  });

  test("undo ends the worker that is searching", STATIC_IN_CHROMIUM, async (t) => {
    const { player, page } = await openBoard(t, browser, NO_SERVICE_WORKER);
    const endless = { contentType: "text/javascript", body: "onmessage = () => { for (;;); };" };
    await page.route("**/worker.js", (route) => route.fulfill(endless), { times: 1 });
    const [[worker]] = await Promise.all([once(page, "worker"), player.tap("d6")]);
    await Promise.all([once(worker, "close"), player.press("undo")]);
    assert.deepEqual(await player.moves(), []);
    await player.tap("d2");
    await player.sees("detail", "Computer placed");
  });

  test("the book gives exact values, and later ones are not known", STATIC_ONLY, async (t) => {
    const { player, page } = await openBoard(t, browser);
    await page.check("#show-values");
    await page.waitForSelector("#badges .badge");
    await player.paste("WW.W.W../B.B...B./........ w 0 0 0 30");
    await page.locator("#values-unknown").waitFor();
  });

  test("storage of version 1 opens, and play goes on when it is full", STATIC_ONLY, async (t) => {
    const server = await serve(t);
    const items = JSON.parse(readFileSync(new URL("data/storage-v1.json", import.meta.url)));
    const localStorage = Object.entries(items).map(([name, value]) => ({ name, value }));
    const origins = [{ origin: new URL(server.url).origin, localStorage }];
    const context = await openProfile(t, browser, { storageState: { cookies: [], origins } });
    const player = await Player.open(context, server.url);
    assert.deepEqual([await player.moves(), await player.tally("Normal")], [["d6", "f4"], "0 0 1"]);
    await player.press("tab-games");
    await player.sees("game-list", /You against Step 3.*2026.*with 1 variation/);
    await player.press("tab-moves");

    await player.page.evaluate(() => {
      for (let size = 2 ** 23, filler = ""; size >= 1; size /= 2) {
        try {
          window.localStorage.setItem("filler", filler + "x".repeat(size));
          filler += "x".repeat(size);
        } catch {
          continue;
        }
      }
    });
    await player.tap("a1");
    await player.sees("notice", /is not saved: .*it is full/);
    assert.equal((await player.moves())[2], "a1");
  });
}

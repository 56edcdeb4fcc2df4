// A tour of the page in Safari's engine. Playwright drives only its own build of WebKit, so this
// speaks WebDriver to WebKitGTK.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { faults } from "./fitting.js";
import { serve } from "./hosts.js";

const PATIENCE_MS = 120_000;
/** Longer than a double tap. */
const BETWEEN_CLICKS_MS = 450;

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Tries again until `attempt` stops failing. */
async function patiently(attempt) {
  for (const end = Date.now() + PATIENCE_MS; ; await pause(200)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** Gives a function that sends a command to a new browser. */
async function startWebKit(t) {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  let session = "";
  async function send(path, body = {}, method = "POST") {
    const address = `http://127.0.0.1:${port}/session${session}${path}`;
    const { value } = await (await fetch(address, { method, body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }
  t.after(() => send("", {}, "DELETE").finally(() => driver.kill()));
  const { sessionId, capabilities } = await patiently(() => send("", { capabilities: {} }));
  t.diagnostic(`${capabilities.browserName} ${capabilities.browserVersion}`);
  session = `/${sessionId}`;
  return send;
}

test("WebKit plays, teaches, explores, reviews and keeps games", async (t) => {
  const send = await startWebKit(t);
  const run = (script, ...args) =>
    send("/execute/sync", { script: `return (${script})(...arguments)`, args });
  const textOf = (id) => run((id) => document.getElementById(id).innerText, id);
  const find = async (value) =>
    Object.values(await send("/element", { using: "css selector", value }))[0];
  async function sees(id, pattern) {
    await patiently(async () => assert.match(await textOf(id), pattern));
    assert.deepEqual(await run(faults), [], `beside ${pattern}`);
  }
  async function click(...selectors) {
    for (const selector of selectors) {
      await pause(BETWEEN_CLICKS_MS);
      await patiently(async () => send(`/element/${await find(selector)}/click`));
    }
  }
  const tap = (points) => click(...points.split(" ").map((name) => `[data-point="${name}"]`));

  await send("/url", { url: (await serve(t)).url });
  await sees("detail", /Three in a row/);
  await click("#offer-lesson", "#next-puzzle");
  await tap("g7 d2");
  await sees("detail", /takes one opposing man/);
  await click("#back", "#new-game", '[name="level"][value="Hard"]', "#new .primary");
  await sees("far-tray", /Hard/);
  await tap("d6");
  await sees("detail", /Computer placed/);
  await send("/refresh");
  await sees("detail", /Computer placed/);
  await click("#tab-explore", "#explored button");
  await sees("detail", /In the explorer/);
  await click("#back", "#resign", "#confirm-yes", "#again", "#tab-games");
  await sees("game-list", /You lost after 1\.\.\. .*with 1 variation/);

  await click("#tab-moves", "#open-import");
  const text = '[FEN "WW....../....B.../W....BB. w 0 0 0 30"] 30. c5-a1 f2-e3xa7 0-1';
  await send(`/element/${await find("#import-text")}/value`, { text });
  await sees("preview", /Dark won/);
  await click("#import-load", "#practise-now");
  await sees("detail", /Mistake 1 of 1/);
  await tap("c5 g7 f2");
  await sees("headline", /Solved!/);
  await click("#open-practice", "#choose-win", "#hint");
  await sees("headline", /Hint: /);
});

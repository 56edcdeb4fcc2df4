// Starts the real binary and a real browser, and gives tests a player's view of the page.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const MORRIS =
  process.env.MORRIS_BIN ?? fileURLToPath(new URL("../target/debug/morris", import.meta.url));
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export function launch() {
  const onPath = process.env.PATH.split(delimiter).flatMap((dir) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(dir, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "no chromium on PATH: install it, or set CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export function scratch(t) {
  const dir = mkdtempSync(join(tmpdir(), "morris-"));
  t.after(() => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
  return dir;
}

export async function serve(
  t,
  { saves = scratch(t), port = 0, flags = ["--movetime", "30"] } = {},
) {
  const args = ["serve", "--no-open", "--port", String(port), "--saves", saves, ...flags];
  const child = spawn(MORRIS, args, {
    env: { ...process.env, MORRIS_TABLES: "" },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(child, "exit");
  const stop = () => (child.kill(), exited);
  t.after(stop);
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
  assert.match(String(url), /^http:/, "morris serve did not start");
  return { url, saves, stop };
}

/** One tab. */
export class Player {
  /** Script errors, breaches of the content policy, and requests to any other server. */
  faults = [];

  static async open(context, url) {
    const player = new Player();
    const page = (player.page = await context.newPage());
    page.on("pageerror", (error) => player.faults.push(error.message));
    page.on(
      "console",
      (message) => /Content Security/.test(message.text()) && player.faults.push(message.text()),
    );
    page.on(
      "request",
      (request) => request.url().startsWith(url) || player.faults.push(request.url()),
    );
    await page.goto(url);
    await player.settled();
    return player;
  }

  settled = () => this.page.waitForSelector('#board[aria-busy="false"]');
  point = (name) => this.page.locator(`[data-point="${name}"]`);
  text = (id) => this.page.locator(`#${id}`).textContent();
  moves = () => this.page.locator("#move-list button").allTextContents();
  sees = (id, text) => this.page.locator(`#${id}`, { hasText: text }).waitFor();

  offered = (offer) =>
    this.page.$$eval(`[data-offer="${offer}"]`, (all) =>
      all.map((point) => point.dataset.point).sort(),
    );

  men = (side) =>
    this.page.$$eval(`#men [data-on][data-side="${side}"]`, (all) =>
      all.map((man) => man.dataset.on).sort(),
    );

  /** Brings the board into view, and gives the middle of each point on the screen. */
  centres = () =>
    this.page.$$eval("[data-point]", (all) => {
      document.getElementById("board").scrollIntoView({ block: "nearest" });
      const middle = ({ x, y, width }) => [x + width / 2, y + width / 2];
      return Object.fromEntries(
        all.map((point) => [point.dataset.point, middle(point.getBoundingClientRect())]),
      );
    });

  async tap(points) {
    const touch = this.page.viewportSize().width === PHONE.viewport.width;
    const at = await this.centres();
    for (const name of points.split(" ")) {
      await (touch ? this.page.touchscreen.tap(...at[name]) : this.page.mouse.click(...at[name]));
    }
    await this.settled();
  }

  async press(id) {
    await this.page.click(`#${id}`);
    await this.settled();
  }

  async submit(dialog) {
    await this.page.click(`#${dialog} .primary`);
    await this.page.locator(`#${dialog}`).waitFor({ state: "hidden" });
    await this.settled();
  }

  /** `choices` are radio buttons by name, and `more` may fill in the rest of the dialog. */
  async newGame(choices, more = async () => {}) {
    await this.press("new-game");
    for (const [name, value] of Object.entries(choices)) {
      await this.page.check(`#new [name="${name}"][value="${value}"]`);
    }
    await more(this.page);
    await this.submit("new");
  }

  async paste(text, level = "") {
    await this.press("open-import");
    await this.page.fill("#import textarea", text);
    await this.page.selectOption("#import select", level);
    await this.submit("import");
  }

  async resign() {
    await this.press("resign");
    await this.press("confirm-yes");
    await this.sees("detail", "resigned");
  }

  tally = async (level) =>
    (await this.page.locator(`[data-level="${level}"] td`).allTextContents()).join(" ");
}

/** A new server, and a tab on it in a new browser profile. */
export async function sitDown(t, browser, { device = {}, ...options } = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...device });
  context.setDefaultTimeout(30_000);
  t.after(() => context.close());
  const server = await serve(t, options);
  const player = await Player.open(context, server.url);
  t.after(() => assert.deepEqual(player.faults, []));
  return { player, page: player.page, server, context };
}

export function fewMen(men) {
  return async (page) => {
    await page.click("#house-rules summary");
    await page.fill('[name="men"]', String(men));
  };
}

// Starts a real browser, and gives tests a player's view of the page.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { serve } from "./hosts.js";

/** Longer than the page takes two taps on one point for a double tap. */
const BETWEEN_TAPS_MS = 450;
/** Only a failing test waits this long, or one on a very busy machine. */
const PATIENCE_MS = 120_000;
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

export function launch() {
  const onPath = process.env.PATH.split(delimiter).flatMap((dir) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(dir, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "no chromium on PATH: install it, or set CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** One tab. */
export class Player {
  /** Script errors, breaches of the content policy, and requests to any other server. */
  faults = [];
  lastTapped = "";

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
      (request) =>
        request.url().replace("blob:", "").startsWith(new URL(url).origin) ||
        player.faults.push(request.url()),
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
      if (name === this.lastTapped) await this.page.waitForTimeout(BETWEEN_TAPS_MS);
      this.lastTapped = name;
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

  async paste(text, level = "", rules = "") {
    await this.press("open-import");
    await this.page.selectOption("#import-rules", rules);
    await this.page.fill("#import textarea", text);
    await this.page.selectOption('#import [name="level"]', level);
    await this.submit("import");
  }

  async download(id = "download-record") {
    await this.press("open-export");
    const [file] = await Promise.all([
      this.page.waitForEvent("download"),
      this.page.click(`#${id}`),
    ]);
    await this.submit("export");
    return readFileSync(await file.path(), "utf8");
  }

  /** Whether all these elements lie within the screen. */
  fit = (...ids) =>
    this.page.evaluate(
      (ids) =>
        ids.every((id) => {
          const { top, left, right, bottom } = document.getElementById(id).getBoundingClientRect();
          return top >= 0 && left >= 0 && right <= innerWidth && bottom <= innerHeight;
        }),
      ids,
    );

  focused = () => this.page.evaluate(() => document.activeElement.id);

  async resign() {
    await this.press("resign");
    await this.press("confirm-yes");
    await this.sees("detail", "resigned");
  }

  tally = async (level) =>
    (await this.page.locator(`[data-level="${level}"] td`).allTextContents()).join(" ");
}

/** A new host, and a tab on it in a new browser profile. */
export async function openBoard(t, browser, { device = {}, ...options } = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...device });
  context.setDefaultTimeout(PATIENCE_MS);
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

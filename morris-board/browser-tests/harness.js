// Starts a real browser, and gives tests a player's view of the page.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";
import { serve } from "./hosts.js";

const IS_FIREFOX = process.env.MORRIS_BROWSER === "firefox";
/** For the tests that need what only Chromium lets a test do. */
export const CHROMIUM_ONLY = { skip: IS_FIREFOX && "it needs Chromium" };
/** Only a failing test waits this long, or one on a very busy machine. */
export const PATIENCE_MS = Number(process.env.MORRIS_PATIENCE_MS ?? 120_000);
/** A stock Firefox cannot be made to act as a phone, and gets the size alone. */
export const PHONE = {
  viewport: { width: 360, height: 640 },
  ...(!IS_FIREFOX && { hasTouch: true, isMobile: true }),
};

function findProgram(variable, ...names) {
  const onPath = process.env.PATH.split(delimiter).flatMap((dir) =>
    names.map((name) => join(dir, name)),
  );
  const path = process.env[variable] ?? onPath.find(existsSync);
  assert.ok(path, `no ${names[0]} on PATH: install it, or set ${variable}`);
  return path;
}

export function launch() {
  if (IS_FIREFOX) {
    // Playwright is held at 1.63, since 1.65 sends a command that Firefox 153 does not know.
    const executablePath = findProgram("FIREFOX", "firefox", "firefox-esr");
    return firefox.launch({ channel: "moz-firefox", executablePath });
  }
  const executablePath = findProgram("CHROMIUM", "chromium", "chromium-browser", "google-chrome");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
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
      (request) =>
        request.url().replace("blob:", "").startsWith(new URL(url).origin) ||
        player.faults.push(request.url()),
    );
    // A test is quicker than a hand. The mouse leaves first, so that no click is half of a double.
    const click = page.click.bind(page);
    page.click = (...target) => player.liftHand().then(() => click(...target));
    await page.goto(url);
    await player.settled();
    return player;
  }

  liftHand = () => this.page.mouse.move(0, 0);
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

  tapAt(x, y) {
    const isTouch = PHONE.hasTouch && this.page.viewportSize().width === PHONE.viewport.width;
    return isTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y);
  }

  async tap(points) {
    const at = await this.centres();
    let last = null;
    for (const name of points.split(" ")) {
      if (last === null || name === last) await this.liftHand();
      last = name;
      await this.tapAt(...at[name]);
    }
    await this.settled();
  }

  /** The second tap follows whatever the first has changed, with no time between as the page sees it. */
  async doubleTap(selector) {
    await this.page.locator(selector).scrollIntoViewIfNeeded();
    const { x, y, width, height } = await this.page.locator(selector).boundingBox();
    await this.liftHand();
    await this.page.evaluate(() => {
      const now = performance.now();
      Object.defineProperty(MouseEvent.prototype, "timeStamp", { value: now, configurable: true });
    });
    for (let taps = 0; taps < 2; taps++) {
      await this.tapAt(x + width / 2, y + height / 2);
      await this.page.locator("#new").waitFor({ state: "hidden" });
      await this.settled();
    }
    await this.page.evaluate(() => delete MouseEvent.prototype.timeStamp);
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
    // Once the preview is there, one press loads the text whatever its warnings.
    await this.page.waitForSelector("#preview");
    await this.submit("import");
  }

  /** The text of the file that a click downloads. */
  async fileFrom(selector) {
    if (IS_FIREFOX) {
      // Playwright is not told of its downloads, so the text is read on its way there.
      await this.page.evaluate(() => {
        const create = URL.createObjectURL;
        window.saved = new Promise((resolve) => {
          URL.createObjectURL = (blob) => (resolve(blob.text()), create(blob));
        });
      });
      await this.page.click(selector);
      return this.page.evaluate(() => window.saved);
    }
    const [file] = await Promise.all([
      this.page.waitForEvent("download"),
      this.page.click(selector),
    ]);
    return readFileSync(await file.path(), "utf8");
  }

  async download(id = "download-record") {
    await this.press("open-export");
    const text = await this.fileFrom(`#${id}`);
    await this.submit("export");
    return text;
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

export async function openProfile(t, browser, options = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  t.after(() => context.close());
  return context;
}

/** A new host, and a tab on it in a new browser profile. */
export async function openBoard(t, browser, { device = {}, ...options } = {}) {
  const context = await openProfile(t, browser, device);
  const server = await serve(t, options);
  const player = await Player.open(context, server.url);
  t.after(() => assert.deepEqual(player.faults, []));
  return { player, page: player.page, server, context };
}

/** In Firefox, `fill` adds to a number where it should replace it. */
export async function typeNumber(page, name, number) {
  await page.press(`[name="${name}"]`, "ControlOrMeta+a");
  await page.keyboard.type(String(number));
}

export function fewMen(men) {
  return async (page) => {
    await page.click("#house-rules summary");
    await typeNumber(page, "men", men);
  };
}

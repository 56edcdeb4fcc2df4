// `node morris-board/site/build.js [DIR]` writes the board as a static site, by default into
// `target/site`. It removes nothing, so tabs of an older build still find their networks.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { ROOT, compile, shippedNetworks } from "../../tools/wasm/compile.js";

const SITE = join(ROOT, "morris-board/site");
const GLUE = join(ROOT, "target/site-glue");
/** @type {Record<string, string>} */
const TEXT_TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};
const PAGE_TYPES = [".css", ".html", ".js", ".png", ".svg"];
const HASH_DIGITS = 12;

/** @typedef {Map<string, Buffer | string>} Files */

/** @type {(dir: string, types: string[]) => [string, Buffer][]} */
const filesIn = (dir, types) =>
  readdirSync(dir)
    .filter((name) => types.includes(extname(name)))
    .sort()
    .map((name) => [name, readFileSync(join(dir, name))]);

/** @param {Iterable<Buffer | string>} contents */
function hashOf(contents) {
  const hash = createHash("sha256");
  for (const content of contents) hash.update(content);
  return hash.digest("hex").slice(0, HASH_DIGITS);
}

/** The engine and the networks, named by their content so that a cache never gives an old one. */
function largeFiles() {
  const networks = shippedNetworks();
  const engine = readFileSync(join(GLUE, "morris_site_bg.wasm"));
  return [...new Map([["engine.wasm", engine], ...networks])].map(([name, content]) => ({
    name,
    // Some hosts would unpack a `.gz` on the way.
    path: `${name.split(".")[0]}-${hashOf([content])}.bin`,
    packed: gzipSync(content, { level: 9 }),
  }));
}

/** Comments on lines of their own, and indentation: a quarter of a script's download. */
const UNNEEDED = /^ *\/\/.*\n|^ *\/\*\*(?:(?!\*\/)[^])*\*\/\n|^ +/gm;

/** The board's own page, with the site's files in place of those of the same name. */
function pageFiles() {
  /** @type {Files} */
  const files = new Map([
    ...filesIn(join(SITE, "../page"), PAGE_TYPES),
    ...filesIn(join(SITE, "page"), PAGE_TYPES),
    ...filesIn(GLUE, [".js"]),
  ]);
  const head = readFileSync(join(SITE, "head.html"), "utf8");
  for (const [name, content] of files) {
    if (name.endsWith(".html")) files.set(name, String(content).replace("  <title>", `${head}$&`));
    if (name.endsWith(".js")) files.set(name, String(content).replace(UNNEEDED, ""));
  }
  return files.set("manifest.json", readFileSync(join(SITE, "page/manifest.json")));
}

/**
 * Moves the scripts and styles into a folder of this build's own, so that no cache and no
 * half-done upload can mix them with those of another.
 * @param {Files} files
 * @param {string} folder
 * @returns {Files}
 */
function inFolder(files, folder) {
  const links = /(?<=(?:href|src)=")(?=[\w-]+\.(?:css|js)")/g;
  return new Map(
    [...files].map(([name, content]) => [
      /\.(css|js)$/.test(name) ? `${folder}/${name}` : name,
      name.endsWith(".html") ? String(content).replace(links, `${folder}/`) : content,
    ]),
  );
}

/**
 * The text files as one, for the service worker.
 * @param {Files} files
 */
function packPage(files) {
  const texts = [...files].flatMap(([name, content]) =>
    extname(name) in TEXT_TYPES ? [[name, TEXT_TYPES[extname(name)], String(content)]] : [],
  );
  const packed = gzipSync(JSON.stringify(texts), { level: 9 });
  return { path: `page-${hashOf([packed])}.bin`, packed };
}

/** @param {{ path: string, packed: Buffer }} file */
const checked = ({ path, packed }) => ({
  path,
  integrity: `sha256-${createHash("sha256").update(packed).digest("base64")}`,
});

const [dir = join(ROOT, "target/site"), ...extra] = process.argv.slice(2);
if (extra.length > 0 || dir.startsWith("-")) {
  console.error("usage: node morris-board/site/build.js [DIR]");
  process.exit(2);
}

compile("morris-site", GLUE);
const large = largeFiles();
const index = Object.fromEntries(
  large.map(({ name, path, packed }) => [name, { path, size: packed.length }]),
);
const page = pageFiles();
page.set("build-info.js", `export const LARGE_FILES = ${JSON.stringify(index)};\n`);

const serviceWorker = readFileSync(join(SITE, "service-worker/service-worker.js"), "utf8");
const version = hashOf([...page.values(), serviceWorker]);
const placed = inFolder(page, version);
const pack = packPage(placed);
const build = { version, page: checked(pack), largeFiles: large.map(checked) };
/** @type {Files} */
const files = new Map([...large, pack].map(({ path, packed }) => [path, packed]));
for (const [name, content] of placed) files.set(name, content);
files.set("service-worker.js", `const BUILD = ${JSON.stringify(build)};\n\n${serviceWorker}`);

for (const [name, content] of files) {
  mkdirSync(dirname(join(dir, name)), { recursive: true });
  writeFileSync(join(dir, name), content);
}
console.log(`The site is in ${resolve(dir)}`);

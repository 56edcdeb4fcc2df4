// The tarball as a user gets it: packed, and installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { build, createServer as createDevServer, preview } from "vite";
import { launch } from "../../../morris-board/browser-tests/harness.js";

const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
const BROWSER_ENTRY = "/node_modules/morris-engine/browser.js";

const project = mkdtempSync(join(tmpdir(), "morris-"));
after(() => rmSync(project, { recursive: true }));
const run = (program, ...args) => execFileSync(program, args, { cwd: project, encoding: "utf8" });

writeFileSync(join(project, "package.json"), '{ "type": "module" }');
const tarball = run("npm", "pack", "--silent", PACKAGE).trim();
run("npm", "install", "--silent", "--offline", "--no-audit", `./${tarball}`);

const README = readFileSync(join(PACKAGE, "README.md"), "utf8");
// The examples that begin with a file's name are parts of an app for a browser.
const examples = [...README.matchAll(/```js\n(import.*?)```/gs)];
const appFiles = [...README.matchAll(/```js\n\/\/ (\S+)\n(.*?)```/gs)];

test("the README's examples give what they say", () => {
  assert.ok(examples.length > 0);
  for (const [, example] of examples) {
    const checked = example.replace(/^(.*); \/\/ => (.*)$/gm, "assert.deepEqual($1, $2);");
    assert.notEqual(checked, example);
    writeFileSync(join(project, "example.js"), `import assert from "assert/strict";\n${checked}`);
    run(process.execPath, "example.js");
  }
});

test("they pass as TypeScript, with no types of a browser, and misuse does not", () => {
  const misuse = `import { Engine, Game, init } from "morris-engine/init";
    await init();
    // @ts-expect-error
    new Engine().search(new Game(), { deep: 3 });
    // @ts-expect-error
    new Game().resign("red");`;
  const names = [...examples.map(([, example]) => example), misuse].map((source, number) => {
    writeFileSync(join(project, `${number}.ts`), source);
    return `${number}.ts`;
  });
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--lib", "es2022"];
  run(process.execPath, join(PACKAGE, "node_modules/typescript/bin/tsc"), ...options, ...names);
});

/** Opens the project's folder in a browser. `fetched` lists the networks that were asked for. */
async function browse(t, isMissing = () => false, entry = BROWSER_ENTRY) {
  const types = { html: "text/html", js: "text/javascript", wasm: "application/wasm", nnue: "a/b" };
  const fetched = [];
  writeFileSync(join(project, "index.html"), "");
  const server = createServer(({ url }, response) => {
    const type = types[url.split(".").pop()];
    if (url.endsWith(".nnue")) fetched.push(url.split("/").pop());
    if (!type || isMissing(url)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": type }).end(readFileSync(join(project, url)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
  await page.evaluate(`import("${entry}").then((all) => Object.assign(globalThis, all))`);
  return { page, fetched };
}

test("a browser's worker searches as Node.js does", async (t) => {
  const search = "new Engine().search(new Game(), { depth: 7 })";
  const script = (from, output) =>
    `import { Engine, Game } from "${from}"; ${output}(JSON.stringify(${search}.lines));`;
  writeFileSync(join(project, "search.js"), script("morris-engine", "process.stdout.write"));
  writeFileSync(join(project, "worker.js"), script(BROWSER_ENTRY, "postMessage"));
  const { page } = await browse(t);
  const lines = await page.evaluate(
    () =>
      new Promise((resolve, reject) => {
        const worker = new globalThis.Worker("worker.js", { type: "module" });
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => reject(new Error(message));
      }),
  );
  assert.equal(lines, run(process.execPath, "search.js"));
});

test("a page fetches a network once, when it is needed or asked for", async (t) => {
  const { page, fetched } = await browse(t);
  const search = (options, rules) =>
    page.evaluate(`new Engine(${options}).search(new Game("${rules}"), { depth: 2 }).depth`);
  await search('{ level: "normal" }', "nine");
  await search("{ strength: 3 }", "nine");
  assert.deepEqual(fetched, []);
  await search("", "twelve");
  await search("", "twelve");
  assert.deepEqual(fetched, ["twelve.nnue"]);
  await page.evaluate('preload("morabaraba")');
  assert.deepEqual(fetched, ["twelve.nnue", "morabaraba.nnue"]);
  await search("", "morabaraba");
  assert.equal(fetched.length, 2);
});

test("a failed download names its file, and the engine tries again", async (t) => {
  let isDown = true;
  const { page } = await browse(t, (url) => isDown && url.endsWith(".nnue"));
  await page.evaluate("void (globalThis.engine = new Engine())");
  const search = () => page.evaluate('engine.search(new Game("twelve"), { depth: 2 }).depth');
  await assert.rejects(search(), /cannot download .*twelve.nnue: status 404/);
  await assert.rejects(page.evaluate("preload()"), /cannot download .*nine.nnue: status 404/);
  isDown = false;
  assert.equal(await search(), 2);
});

test("the entry with init() says when it is needed, and can try again", async (t) => {
  let isDown = true;
  const entry = BROWSER_ENTRY.replace("browser", "init-browser");
  const { page } = await browse(t, (url) => isDown && url.endsWith(".wasm"), entry);
  await assert.rejects(page.evaluate("new Game()"), /await init\(\) first/);
  await assert.rejects(page.evaluate("init()"), /404/);
  isDown = false;
  assert.equal(await page.evaluate("init().then(() => new Game().legalMoves().length)"), 24);
});

test("the README's worker plays in a Vite app, both built and in development", async (t) => {
  const root = join(project, "app");
  mkdirSync(root);
  for (const [, name, source] of appFiles) writeFileSync(join(root, name), source);
  writeFileSync(join(root, "index.html"), '<script type="module" src="main.js"></script>');
  const local = { host: "127.0.0.1", port: 0 };
  const config = {
    root,
    logLevel: "warn",
    preview: local,
    server: { ...local, fs: { allow: [project] } },
  };
  const browser = await launch();
  t.after(() => browser.close());
  await build(config);
  for (const start of [preview, async (config) => (await createDevServer(config)).listen()]) {
    const server = await start(config);
    t.after(() => server.close());
    const page = await browser.newPage();
    const answer = page.waitForEvent("console", {
      predicate: (line) => line.type() === "log",
      timeout: 120_000,
    });
    await page.goto(server.resolvedUrls.local[0]);
    assert.match((await answer).text(), /^d6 [a-g][1-7]$/);
  }
});

test("the manifest at the repository's root offers the same package", () => {
  const [own, root] = [".", "../.."].map((folder) =>
    readFileSync(join(PACKAGE, folder, "package.json"), "utf8"),
  );
  const offer = (text) =>
    ["name", "version", "engines", "types", "exports"].map((key) => JSON.parse(text)[key]);
  assert.deepEqual(offer(root.replaceAll("./bindings/js/", "./")), offer(own));
});

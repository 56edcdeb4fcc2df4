// The tarball as a user gets it: packed, and installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { launch } from "../../../morris-board/browser-tests/harness.js";

const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
const LARGEST_BYTES = 10_000_000;

const project = mkdtempSync(join(tmpdir(), "morris-"));
after(() => rmSync(project, { recursive: true }));
const run = (program, ...args) => execFileSync(program, args, { cwd: project, encoding: "utf8" });

writeFileSync(join(project, "package.json"), '{ "type": "module" }');
const tarball = run("npm", "pack", "--silent", PACKAGE).trim();
run("npm", "install", "--silent", "--offline", "--no-audit", `./${tarball}`);

const examples = [
  ...readFileSync(join(PACKAGE, "README.md"), "utf8").matchAll(/```js\n(.*?)```/gs),
];

test("the tarball is under 10 MB", (t) => {
  const { size } = statSync(join(project, tarball));
  t.diagnostic(`${size} bytes`);
  assert.ok(size < LARGEST_BYTES);
});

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
  const misuse = `import { Engine, Game } from "morris-engine";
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

test("a browser's worker searches as Node.js does", async (t) => {
  const search = "new Engine().search(new Game(), { depth: 7 })";
  const script = (from, output) =>
    `import { Engine, Game } from "${from}"; ${output}(JSON.stringify(${search}.lines));`;
  writeFileSync(join(project, "index.html"), "");
  writeFileSync(join(project, "search.js"), script("morris-engine", "process.stdout.write"));
  writeFileSync(
    join(project, "worker.js"),
    script("./node_modules/morris-engine/browser.js", "postMessage"),
  );
  const types = { html: "text/html", js: "text/javascript", wasm: "application/wasm" };
  const server = createServer(({ url }, response) => {
    const type = types[url.split(".").pop()];
    if (!type) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": type }).end(readFileSync(join(project, url)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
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

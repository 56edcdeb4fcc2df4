// The steps that the npm package's build and the static site's share.

import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/**
 * Writes a crate's `.wasm`, `.js` and `.d.ts` files into `dir`, or ends the program.
 * @param {string} crate
 * @param {string} dir
 */
export function compile(crate, dir) {
  const manifest = join(ROOT, "tools/wasm/Cargo.toml");
  const command = ["run", "--manifest-path", manifest, "--", crate, dir];
  const { status, error } = spawnSync("cargo", command, {
    stdio: ["ignore", 2, 2],
  });
  if (error) console.error(`cannot run cargo: ${error.message}`);
  if (status !== 0) process.exit(1);
}

/**
 * The name and the content of each network's file.
 * @returns {[string, Buffer][]}
 */
export function shippedNetworks() {
  const dir = join(ROOT, "morris-engine/networks");
  const paths = readdirSync(dir, { recursive: true, encoding: "utf8" });
  const files = paths.filter((path) => path.endsWith(".nnue")).sort();
  return files.map((path) => [basename(path), readFileSync(join(dir, path))]);
}

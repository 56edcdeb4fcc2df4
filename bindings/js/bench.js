// `node bench.js MORRIS [DEPTH]` repeats the searches of `morris bench` in WebAssembly. It fails if
// any node count differs, and compares the speeds by CPU time, which other programs disturb less.

import { execFileSync } from "node:child_process";
import { Engine, Game, Position } from "./node.js";

const BENCH_LINE = /^(\w+) +(\S+ [wb][ \d]+?) +depth +(\d+) +(\d+)$/gm;

const [morris, depth] = process.argv.slice(2);
if (!morris) {
  console.error("usage: node bench.js MORRIS [DEPTH]");
  process.exit(2);
}

// Node.js cannot tell a child's CPU time, and the shell can.
const timed = ["-c", '"$@" && times', "sh", morris, "bench", ...(depth ? ["--depth", depth] : [])];
const output = execFileSync("sh", timed, { encoding: "utf8" });
const nativeSeconds = [...output.matchAll(/(\d+)m([\d.]+)s/g)]
  .slice(-2)
  .reduce((sum, [, minutes, seconds]) => sum + 60 * Number(minutes) + Number(seconds), 0);

const started = process.cpuUsage();
const engine = new Engine();
let total = 0;
for (const [line, variant, text, reached, nodes] of output.matchAll(BENCH_LINE)) {
  engine.newGame();
  const game = Game.fromPosition(new Position(text, variant));
  const report = engine.search(game, { depth: Number(reached) });
  if (report.nodes !== Number(nodes)) throw new Error(`${report.nodes} nodes, against ${line}`);
  total += report.nodes;
}
const { user, system } = process.cpuUsage(started);
const seconds = (user + system) / 1e6;
if (!output.includes(`\n${total} nodes`)) throw new Error(`${total} nodes, against\n${output}`);

console.log(`${total} nodes in both`);
console.log(`native       ${Math.round(total / nativeSeconds)} a CPU second`);
console.log(`WebAssembly  ${Math.round(total / seconds)} a CPU second`);
console.log(`ratio        ${(nativeSeconds / seconds).toFixed(2)}`);

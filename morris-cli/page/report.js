// Steps through the games of a report. Names and comments only ever become text nodes.

/**
 * As `page_games.rs` writes it. Each pair is White's, then Black's.
 * @typedef {object} Game
 * @property {[string, string]} names
 * @property {string | null} round
 * @property {string} result
 * @property {string} ending
 * @property {string} rules
 * @property {[string[], string[]]} men
 * @property {[number, number]} hands
 * @property {boolean} blackBegins
 * @property {number} firstNumber
 * @property {number} openingPlies
 * @property {string} introduction
 * @property {[move: string, comment: string][]} plies
 * @property {Record<number, string>} losses
 */

const SIDES = ["white", "black"];
const SIDE_NAMES = ["White", "Black"];
const FILES = "abcdefg";
/** In steps of the grid. */
const RADIUS = { point: 0.07, man: 0.32, mark: 0.41 };

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [engineChoice, opponentChoice, gameChoice] = ["engine", "opponent", "game"].map(
  (id) => /** @type {HTMLSelectElement} */ (byId(id)),
);

/** @type {{ boards: Record<string, [string, string][]>, games: Game[] }} */
const { boards, games } = JSON.parse(byId("data").textContent ?? "");

/** The games that the two filters let through. */
let listed = games;
let game = games[0];
/** How many of its plies are on the board. */
let shown = 0;

/**
 * 0 if White plays the ply with this index, and 1 if Black does.
 * @param {number} ply
 */
function moverOf(ply, { blackBegins } = game) {
  return (ply + Number(blackBegins)) % 2;
}

/** @param {string} move Such as `d6`, `d6-d5` or `g7xb6`. */
function parseMove(move) {
  const [path, ...taken] = move.split("x");
  const [to, from] = path.split("-").reverse();
  return { from: /** @type {string | undefined} */ (from), to, taken };
}

function shownPosition() {
  const men = game.men.map((points) => new Set(points));
  const hands = [...game.hands];
  for (const [ply, [move]] of game.plies.slice(0, shown).entries()) {
    const { from, to, taken } = parseMove(move);
    const side = moverOf(ply);
    if (from) men[side].delete(from);
    else hands[side] -= 1;
    men[side].add(to);
    for (const point of taken) men[1 - side].delete(point);
  }
  return { men, hands };
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function shape(name, attributes, text = "") {
  const element = document.createElementNS(byId("board").namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.textContent = text;
  return element;
}

/** @param {string} point */
function centre(point) {
  return { x: FILES.indexOf(point[0]), y: FILES.length - Number(point[1]) };
}

/**
 * @param {string} point
 * @param {number} radius
 */
function disc(point, radius, kind = "") {
  const { x, y } = centre(point);
  return shape("circle", { cx: x, cy: y, r: radius, class: kind, "data-point": point });
}

function emptyBoard() {
  const ends = boards[game.rules];
  const lines = ends.map((pair) => {
    const [from, to] = pair.map(centre);
    return shape("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y });
  });
  const labels = [...FILES].flatMap((file, index) => [
    shape("text", { x: index, y: 6.72 }, file),
    shape("text", { x: -0.65, y: index + 0.1 }, String(FILES.length - index)),
  ]);
  const points = [...new Set(ends.flat())].map((point) => disc(point, RADIUS.point));
  return [...lines, ...labels, ...points];
}

function lastMoveMarks() {
  if (shown === 0) return [];
  const { from, to, taken } = parseMove(game.plies[shown - 1][0]);
  return [
    ...(from ? [from, to] : [to]).map((point) => disc(point, RADIUS.mark, "moved")),
    ...taken.map((point) => disc(point, RADIUS.man, "taken")),
  ];
}

function drawPosition() {
  const { men, hands } = shownPosition();
  const discs = SIDES.flatMap((kind, side) => [...men[side]].map((p) => disc(p, RADIUS.man, kind)));
  byId("board").replaceChildren(...emptyBoard(), ...discs, ...lastMoveMarks());
  const inWords = SIDE_NAMES.map((name, side) => `${name}: ${[...men[side]].join(" ") || "none"}`);
  byId("board").setAttribute("aria-label", inWords.join(". "));
  for (const [side, id] of SIDES.entries()) {
    const hand = hands[side] > 0 ? ` (${hands[side]} in hand)` : "";
    byId(id).textContent = `${SIDE_NAMES[side]}: ${game.names[side]}${hand}`;
  }
}

/** @param {number} ply */
function numberedMove(ply) {
  const number = game.firstNumber + Math.floor((ply + Number(game.blackBegins)) / 2);
  return `${number}${moverOf(ply) === 0 ? "." : "..."} ${game.plies[ply][0]}`;
}

/** @param {number} ply */
function describeMove(ply) {
  if (ply in game.losses) return `${numberedMove(ply)} gives away the ${game.losses[ply]}`;
  return numberedMove(ply) + (ply < game.openingPlies ? " is part of the given opening" : "");
}

/** @param {string} comment */
function spellOutCommands(comment) {
  return comment
    .replace(/\[%eval ([^\]]*)\]/g, "Score for White $1.")
    .replace(/\[%depth (\d+)\]/g, "Depth $1.")
    .replace(/\[%emt 0:00:0?([\d.]+)\]/g, "Time $1 s.")
    .replace(/\[%emt ([^\]]*)\]/g, "Time $1.");
}

/** @param {number} plies */
function goTo(plies) {
  shown = Math.max(0, Math.min(plies, game.plies.length));
  drawPosition();
  const last = shown - 1;
  byId("played").textContent = shown > 0 ? describeMove(last) : `Start. Rules: ${game.rules}`;
  byId("played").classList.toggle("loss", last in game.losses);
  byId("comment").textContent = spellOutCommands(game.plies[last]?.[1] ?? game.introduction);
  const list = byId("moves");
  for (const [ply, button] of [...list.querySelectorAll("button")].entries()) {
    button.setAttribute("aria-current", String(ply === last));
    // `scrollIntoView` would move the whole page, and the buttons from under a finger.
    if (ply === last) list.scrollTop = button.offsetTop - list.clientHeight / 2;
  }
}

/** @param {number} ply */
function moveButton(ply) {
  const button = document.createElement("button");
  const isLoss = ply in game.losses;
  const text = moverOf(ply) === 0 || ply === 0 ? numberedMove(ply) : game.plies[ply][0];
  button.textContent = isLoss ? `${text}??` : text;
  button.classList.toggle("loss", isLoss);
  button.classList.toggle("opening", ply < game.openingPlies);
  button.onclick = () => goTo(ply + 1);
  return button;
}

/** @param {number} index Its place among the listed games. */
function openGame(index, plies = 0) {
  gameChoice.selectedIndex = index;
  game = listed[index];
  byId("moves").replaceChildren(...game.plies.map((_, ply) => moveButton(ply)));
  byId("result").textContent = `Result: ${game.result} (${game.ending})`;
  goTo(plies);
}

/** Every value-losing move of the listed games, by the chosen engine if there is one. */
function listedLosses() {
  return listed.flatMap((each, index) => {
    const plies = Object.keys(each.losses).map(Number);
    const chosen = engineChoice.value;
    const own = plies.filter((ply) => chosen === "" || chosen === each.names[moverOf(ply, each)]);
    return own.map((ply) => ({ index, ply }));
  });
}

function goToNextLoss() {
  const [losses, current] = [listedLosses(), gameChoice.selectedIndex];
  const next = losses.find(
    ({ index, ply }) => index > current || (index === current && ply >= shown),
  );
  const { index, ply } = next ?? losses[0];
  openGame(index, ply + 1);
}

function listGames() {
  const wanted = [engineChoice.value, opponentChoice.value].filter((name) => name !== "");
  listed = games.filter(({ names }) => wanted.every((name) => names.includes(name)));
  gameChoice.replaceChildren();
  for (const { names, result, round } of listed) {
    gameChoice.add(new Option(`${names.join(" - ")}, ${round ? `round ${round}, ` : ""}${result}`));
  }
  byId("viewer").hidden = listed.length === 0;
  byId("no-game").hidden = listed.length > 0;
  byId("next-loss").hidden = listedLosses().length === 0;
  if (listed.length > 0) openGame(0);
}

/** @param {KeyboardEvent} event */
function stepByKey(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  // Lists and wide tables have their own use for these keys, and so has the browser with Alt.
  const isTaken = event.target instanceof Element && event.target.closest("select, .wide");
  if (step && !isTaken && !event.altKey && !event.metaKey) goTo(shown + step);
}

for (const choice of [engineChoice, opponentChoice]) {
  const names = [...new Set(games.flatMap(({ names }) => names))].sort();
  for (const name of names) choice.add(new Option(name, name));
  choice.onchange = listGames;
}
gameChoice.onchange = () => openGame(gameChoice.selectedIndex);
byId("first").onclick = () => goTo(0);
byId("back").onclick = () => goTo(shown - 1);
byId("forward").onclick = () => goTo(shown + 1);
byId("last").onclick = () => goTo(game.plies.length);
byId("next-loss").onclick = goToNextLoss;
document.onkeydown = stepByKey;
byId("games").hidden = false;
listGames();

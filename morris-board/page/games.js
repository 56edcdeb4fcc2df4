// The list of the player's games, and the tally.

import { ask } from "./api.js";
import { confirmed } from "./dialogs.js";
import { byId, html, onClickOf, refill, revealBoard, sentence, setText } from "./dom.js";
import { amend, askPatiently, change, inOrder, whileWanted } from "./game.js";
import { openReview } from "./review.js";
import { download } from "./sharing.js";
import { showGame, state, update } from "./state.js";

/** @param {{ current: ListedGame | null, others: ListedGame[] }} list */
const show = ({ current, others }) =>
  update({ games: current ? [{ ...current, isCurrent: true }, ...others] : others });

export const fetchGames = whileWanted(
  () => state.panel === "games" && state.game,
  async (_, signal) => show(await askPatiently("games", {}, signal)),
);

/** Other tabs and terminals change the list too. */
async function refresh() {
  if (state.panel === "games") show(await ask("games"));
}

/** @type {(game: ListedGame, index: number) => HTMLElement} */
function row({ players, standing, savedAt, isCurrent, isReadable }, index) {
  const day = savedAt ? new Date(savedAt).toLocaleDateString([], { dateStyle: "medium" }) : "";
  /** @param {string} verb */
  const button = (verb) => {
    const attributes = { [`data-${verb.toLowerCase()}-game`]: index, class: "quiet" };
    const label = `${verb}: ${players}, ${standing}`;
    return html("button", { type: "button", "aria-label": label, ...attributes }, verb);
  };
  const verbs = isReadable ? ["Open", "Review", "Download", "Delete"] : ["Delete"];
  return html(
    "li",
    { "aria-current": String(Boolean(isCurrent)) },
    html("b", {}, players),
    html("small", {}, isCurrent ? "On the board" : day),
    html("p", {}, standing),
    html("div", {}, ...verbs.map(button)),
  );
}

export function drawGames() {
  const { tally, tallyNote, tallyDamage } = state.game;
  refill("tally-rows", tally, () =>
    tally.map(({ opponent, wins, draws, losses }) => {
      const counts = [wins, draws, losses].map((count) => html("td", {}, String(count)));
      const name = html("th", { scope: "row" }, opponent);
      return html("tr", { "data-level": opponent }, name, ...counts);
    }),
  );
  setText("tally-note", tallyNote ?? "");
  setText("tally-damage", tallyDamage ? sentence(tallyDamage) : "");
  byId("no-games").hidden = state.games.length > 0;
  refill("game-list", state.games, () => state.games.map(row));
}

/**
 * @param {ListedGame} game
 * @param {() => void} afterwards
 */
async function reopen({ name, isCurrent }, afterwards) {
  const warning = !isCurrent && state.game.warning;
  if (warning && !(await confirmed("Open this game?", warning, "Open"))) return;
  inOrder(async () => {
    if (isCurrent) showGame("moves");
    else await change("reopen", { name });
    afterwards();
  });
  inOrder(refresh);
}

/** @param {ListedGame} game */
async function remove({ name, players, standing, isCurrent, isAtStake }) {
  const cost = isAtStake ? " It will count as a loss." : "";
  const consequence = `${players}. ${sentence(standing)}${cost}`;
  if (!(await confirmed("Delete this game for good?", consequence, "Delete"))) return;
  inOrder(() => (isCurrent ? change : amend)("delete-game", { name }));
  inOrder(refresh);
}

async function clearTally() {
  const consequence = "Every level and step goes back to no games played. Your games stay.";
  if (await confirmed("Clear the tally?", consequence, "Clear"))
    inOrder(() => amend("clear-tally"));
}

export function listenToGames() {
  onClickOf("open-game", (index) => reopen(state.games[index], revealBoard));
  onClickOf("review-game", (index) => reopen(state.games[index], openReview));
  onClickOf("delete-game", (index) => remove(state.games[index]));
  onClickOf("download-game", (index) => {
    const { name } = state.games[index];
    inOrder(async () => download("morris.pgn", await ask("listed-record", { name })));
    inOrder(refresh);
  });
  document.addEventListener("visibilitychange", () => document.hidden || inOrder(refresh));
  byId("clear-tally").addEventListener("click", clearTally);
}

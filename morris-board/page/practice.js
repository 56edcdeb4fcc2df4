// The menu of ways to practise, and the panel beside an exercise.

import { ask } from "./api.js";
import { confirmed } from "./dialogs.js";
import { byId, byIdAs, html, onClickOf, refill, sentence, setText } from "./dom.js";
import { attempt, beginExercise, beginLesson } from "./exercises.js";
import { practiseMistakes, resumeOrPose } from "./exercises.js";
import { inOrder } from "./game.js";
import { state } from "./state.js";

/** @param {number} grade */
const gradeName = (grade) => state.choices.steps[grade - 1] ?? "Hardest";

export function drawPractice() {
  const { about = "", progress } = state.exercise ?? {};
  setText("puzzle-about", about);
  byId("puzzle-list").hidden = !progress;
  if (!progress) return;
  const { grades, chosen, damage } = progress;
  const sum = (/** @type {"solved" | "total"} */ key) => grades.reduce((n, r) => n + r[key], 0);
  setText("puzzle-count", `${sum("solved")} of ${sum("total")} solved`);
  setText("progress-damage", damage ? sentence(damage) : "");
  byId("clear-progress").hidden = !damage && sum("solved") === 0;
  refill("grades", progress, () =>
    grades.map(({ grade, solved, total }) => {
      const attributes = { "data-grade": grade, "aria-pressed": String(grade === chosen) };
      const count = html("small", {}, `${solved} of ${total}`);
      return html("button", { type: "button", ...attributes }, gradeName(grade), count);
    }),
  );
}

async function clearProgress() {
  if (!(await confirmed("Clear your progress?", "No puzzle will count as solved.", "Clear")))
    return;
  inOrder(() => ask("clear-progress").then(() => attempt("look")));
}

/** @param {boolean} isToHold */
function drill(isToHold) {
  const material = byIdAs("ending", HTMLSelectElement).value;
  beginExercise({ ending: { material, isToHold } });
}

/** @type {Record<string, () => unknown>} */
const MENU = {
  "choose-lesson": beginLesson,
  "choose-puzzles": () => resumeOrPose(["puzzle"]),
  "choose-mistakes": practiseMistakes,
  "choose-win": () => drill(false),
  "choose-hold": () => drill(true),
};

export function listenToPractice() {
  const options = state.choices.endings.map((value) =>
    html("option", { value }, value.replace("v", " against ")),
  );
  byId("ending").append(...options);
  for (const id of ["open-practice", "more-practice"]) {
    byId(id).addEventListener("click", () => byIdAs("practice", HTMLDialogElement).showModal());
  }
  for (const [id, choose] of Object.entries(MENU)) byId(id).addEventListener("click", choose);
  byId("offer-lesson").addEventListener("click", beginLesson);
  byId("clear-progress").addEventListener("click", clearProgress);
  onClickOf("grade", (grade) =>
    beginExercise({ puzzles: grade === state.exercise?.progress?.chosen ? null : grade }),
  );
}

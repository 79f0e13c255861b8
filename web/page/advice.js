// What to do next: a hint, or how to mend a puzzle that has no solution or several.

import { find } from "./analysis.js";
import { clueInWords } from "./cells.js";
import { cluesWith } from "./clues.js";
import { byId, write } from "./dom.js";
import { optimumInWords } from "./findings.js";
import { rulesAfter } from "./lines.js";
import { onClick } from "./notice.js";
import { shown } from "./shown.js";
import { quoted, sentence } from "./words.js";
import { edit } from "./work.js";

/** @typedef {import("./answers.js").Repair} Repair */
/** @typedef {import("./answers.js").Clue} Clue */

/** @type {(clues: Clue[], rules?: string[]) => string} */
export const listed = (clues, rules = []) => [...clues.map(clueInWords), ...rules.map(quoted)].join(", ");

/** @type {() => Clue[]} */
export function suggestedClues() {
  const { hint, repair } = shown.findings;
  return hint?.clue ? [hint.clue] : (repair?.add ?? []);
}

/** @type {(repair: Repair) => string} */
function changeInWords({ add, add_markings, remove, remove_markings, optimal, reason }) {
  if (reason) return sentence(reason);
  if (remove_markings.length) return `It is enough to remove ${listed([], remove_markings)}.`;
  const change = remove.length ? `Remove ${listed(remove)}.` : `Add ${listed(add, add_markings)}.`;
  if (!optimal) return `${change} Whether fewer would do is undecided.`;
  return `${change} ${remove.length ? "No fewer clues will do." : "No fewer single out that solution."}`;
}

/** @type {(repair: Repair) => string} */
function conflictInWords({ conflict, conflict_markings, conflict_irreducible }) {
  const parts = listed(conflict, conflict_markings);
  if (!parts) return "";
  if (!conflict_irreducible) return "Which clues and rules conflict is undecided: the time ran out.";
  return `Marked with ! are those that conflict: ${parts}.`;
}

/** @type {(hint: import("./answers.js").Hint) => string} */
function hintInWords({ steps, clue }) {
  const outcome = clue ? `Next: ${clueInWords(clue)}.` : "There is no hint: no further digit was found to follow.";
  return [outcome, ...steps.map(sentence)].join("\n");
}

/** @type {() => string} */
function advice() {
  const { description, report, optimum, repair, hint, failures } = shown.findings;
  const [failure] = Object.values(failures);
  const outcome = optimum ?? report;
  if (description?.mistake) return description.mistake;
  if (hint) return hintInWords(hint);
  if (repair) return `${changeInWords(repair)}\n${conflictInWords(repair)}`;
  if (failure) return sentence(`what is not shown is undecided: ${failure}`);
  if (outcome?.reason) return sentence(outcome.reason);
  return outcome?.cross_checked ? "Both engines agree." : "";
}

/**
 * On a phone the card is below the screen, so its news also stands above the grid.
 * @type {() => string}
 */
function gist() {
  const { description, optimum, repair, hint } = shown.findings;
  if (description?.mistake || hint || repair) return advice().split("\n")[0];
  return optimum ? sentence(optimumInWords()) : "";
}

function followAdvice() {
  const { remove = [], remove_markings, add_markings } = shown.findings.repair ?? {};
  const clues = cluesWith(suggestedClues(), remove);
  edit({ clues, rules: rulesAfter({ remove: remove_markings, add: add_markings?.join("\n") }) });
}

export function showAdvice() {
  const { description, report, repair, hint } = shown.findings;
  const hasChange = Boolean(hint?.clue || (repair && !repair.reason));
  write("advice", advice());
  write("gist", gist());
  byId("mend").hidden = !hasChange;
  byId("suggest").hidden = hasChange || report?.verdict !== "multiple" || Boolean(description?.objective);
  byId("hint").hidden = hasChange || report?.verdict !== "unique" || shown.view === "solution";
}

export function startAdvice() {
  onClick("suggest", () => find("repair", "Looking for the fewest clues", { job: "repair" }));
  onClick("hint", () => find("hint", "Looking for a hint", { job: "hint" }));
  onClick("mend", followAdvice);
}

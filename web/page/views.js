// What the grid shows besides the clues, and the words that go with it.

import { retry } from "./analysis.js";
import { board } from "./board.js";
import { cellName, symbolOf } from "./cells.js";
import { byId, write } from "./dom.js";
import { droppedNames } from "./model.js";
import { act } from "./notice.js";
import { shown } from "./shown.js";
import { figure, sentence } from "./words.js";
import { work } from "./work.js";

const buttons = [...byId("views").querySelectorAll("button")];

/** @type {(view: string, isAsked: boolean) => void} */
export function setView(view, isAsked) {
  shown.view = view;
  shown.isViewAsked = isAsked;
  retry();
}

/** With an objective, that is the best one. */
function solutionInView() {
  const { description, optimum, report } = shown.findings;
  if (shown.view !== "solution") return undefined;
  return description?.objective ? optimum : report;
}

/** A solution of stars, shades or a loop comes as a drawing of its own. */
export const pictureInView = () => solutionInView()?.picture;

/** @type {(cell: number) => number[]} */
export function digitsInView(cell) {
  if (shown.view === "candidates") return shown.findings.candidates?.candidates[cell] ?? [];
  const solution = solutionInView()?.solutions[0];
  return solution ? [solution[cell]] : [];
}

/** @type {(cell: number) => {digit: number | null, value: number}[]} */
export function sharesInView(cell) {
  const shares = (shown.view === "lp" && shown.findings.relaxation?.shares) || [];
  return shares.filter(([owner]) => owner === cell).map(([, digit, value]) => ({ digit, value }));
}

/** @type {(cell: number) => string} */
function cellInWords(cell) {
  const clue = work().clues[cell];
  const shares = sharesInView(cell).map(({ digit, value }) => value.toFixed(2) + (digit === null ? "" : ` of ${symbolOf(digit)}`));
  const contents = clue ? [`the clue ${symbolOf(clue)}`] : [...digitsInView(cell).map(symbolOf), ...shares];
  return `${cellName(cell)}: ${contents.join(", ") || "empty"}.`;
}

/** @type {(strength: import("./answers.js").Strength) => string} */
const strengthInWords = ({ ruled_out, of }) => `${figure(ruled_out)} of ${figure(of)}`;

/** @type {() => string} */
function relaxationInWords() {
  const { relaxation, strength, strengthBefore, failures } = shown.findings;
  const subject = work().dropped.length ? `Without ${droppedNames()}, the LP` : "The LP";
  if (failures.relaxation) return sentence(`${subject} is undecided: ${failures.relaxation}`);
  if (!relaxation) return "";
  if (!relaxation.shares) return `${subject} has no point: not even fractions meet the constraints.`;
  const point = relaxation.is_only_point ? "It has only this one point." : "This is one of its many points.";
  if (failures.strength) return `${subject} is solved, but what it rules out is undecided. ${point}`;
  if (!strength) return `${subject} rules out …`;
  const before = strengthBefore ? ` (before the change: ${strengthInWords(strengthBefore)})` : "";
  return `${subject} rules out ${strengthInWords(strength)} digits${before}. ${point}`;
}

/** @type {Record<string, string>} */
const SOLUTION_IS = {
  multiple: "This is one of the solutions.",
  optimal: "This is a best solution.",
  undecided: "This is what was found in the time.",
};

/** @type {() => string} */
function solutionInWords() {
  const found = solutionInView();
  if (!found?.solutions.length) return "";
  const extra = found.extra.map(([name, value]) => `${name} = ${value}`).join(", ");
  return [SOLUTION_IS[found.verdict], extra && `Off the board: ${extra}.`].filter(Boolean).join(" ");
}

/** @type {() => string} */
function candidatesInWords() {
  const { report, candidates } = shown.findings;
  if (report?.verdict === "unique") return "Each cell has one candidate. Pick Solution to see them.";
  if (!candidates) return "";
  return `Each small digit is in some solution.${candidates.complete ? "" : " Whether there are more is undecided."}`;
}

/** @type {Record<string, () => string>} */
const CAPTIONS = { clues: () => "", candidates: candidatesInWords, lp: relaxationInWords, solution: solutionInWords };

export function showView() {
  for (const button of buttons) button.ariaPressed = String(button.value === shown.view);
  write("caption", CAPTIONS[shown.view]());
  write("cell", cellInWords(board.cursor));
}

export function startViews() {
  for (const button of buttons) button.addEventListener("click", () => act(() => setView(button.value, true)));
}

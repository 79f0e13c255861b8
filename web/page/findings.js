// Shows what is known of the present work, and nothing of any earlier one.

import { board, cellName, drawOverlay } from "./board.js";
import { byId, counted, sentence, write } from "./dom.js";
import { timeline } from "./work.js";

/** @typedef {{verdict: string, seconds: number, nodes: number, conflicts?: number}} EngineWork */
/** @typedef {{row: number, column: number, digit: number}} Clue */
/** @typedef {{found: number, complete: boolean}} Count */
/**
 * A field is missing until it is known. `failure` is why the rest will not come.
 * @typedef {object} Findings
 * @property {import("./work.js").Description} [description]
 * @property {{verdict: string, reason?: string, cross_checked: boolean, solutions: number[][], engines: Record<string, EngineWork>}} [report]
 * @property {Count} [count]
 * @property {Count | null} [countWithout]
 * @property {{candidates: number[][], complete: boolean}} [candidates]
 * @property {{add: Clue[], remove: Clue[], remove_markings: string[], conflict: Clue[], conflict_markings: string[], optimal: boolean, reason?: string}} [repair]
 * @property {{shares?: import("./board.js").Share[] | null, is_only_point?: boolean, failure?: string}} [relaxation]
 * @property {string} [failure]
 */

/** `view` is what the grid shows. `isViewAsked` is false while the first screen shows a solution unasked. */
export const shown = { findings: /** @type {Findings} */ ({}), view: "candidates", isViewAsked: false, litRule: "" };

/** @type {Record<string, string>} */
const HEADLINES = {
  unique: "✓ Unique: exactly one solution",
  multiple: "≠ Ambiguous: several solutions",
  unsolvable: "✗ Unsolvable: no solution",
  undecided: "? Undecided",
  disagreement: "! The engines disagree. This is a bug.",
  mistake: "! A rule has a mistake: see Rules",
  solving: "… Solving",
};

/** @type {(clue: Clue) => number} */
export const cellOf = ({ row, column }) => (row - 1) * board.symbols.length + column - 1;

/** @type {(clues: Clue[], rules?: string[]) => string} */
const listed = (clues, rules = []) => [...clues.map((clue) => `${cellName(cellOf(clue))} = ${board.symbols[clue.digit - 1]}`), ...rules.map((rule) => `“${rule}”`)].join(", ");

/** @type {(count: Count) => string} */
export const countInWords = ({ found, complete }) => (complete ? "" : "at least ") + counted(found, "solution");

/** @type {(work: EngineWork | undefined) => string} */
function engineInWords(work) {
  if (!work) return "–";
  const time = work.seconds >= 1 ? `${work.seconds.toFixed(1)} s` : work.seconds < 0.001 ? "under 1 ms" : `${Math.round(work.seconds * 1000)} ms`;
  return `${work.verdict} in ${time} (${work.conflicts === undefined ? counted(work.nodes, "node") : counted(work.conflicts, "conflict")})`;
}

/** @type {(findings: Findings) => string} */
function adviceOn({ description, report, repair, failure }) {
  if (description?.mistake) return description.mistake;
  if (failure) return sentence(failure);
  if (!repair) return report?.reason ? sentence(report.reason) : report?.cross_checked ? "Both engines agree." : "";
  const conflict = listed(repair.conflict, repair.conflict_markings);
  const start = conflict && `Marked with ! are those that conflict: ${conflict}.\n`;
  if (repair.reason) return start + repair.reason;
  if (repair.remove_markings.length) return `${start}It is enough to remove ${listed([], repair.remove_markings)}.`;
  const proof = !repair.optimal ? "Whether fewer would do is undecided." : repair.add.length ? "No fewer single out that solution." : "No fewer clues will do.";
  return `${start}${repair.add.length ? "Add" : "Remove"} ${listed([...repair.add, ...repair.remove])}. ${proof}`;
}

/** @type {(findings: Findings) => string} */
function viewInWords({ report, candidates, relaxation }) {
  if (shown.view === "lp" && relaxation) {
    if (relaxation.failure) return sentence(`the LP is undecided: ${relaxation.failure}`);
    if (!relaxation.shares) return "Not even fractions meet the constraints.";
    if (relaxation.is_only_point) return "The LP has only this one point.";
    return `One of the LP's many points. ${timeline.now.formulation === "big-m" ? "Here a cell's value may be a fraction." : "A stripe is as wide as its digit's share."}`;
  }
  if (shown.view === "solution" && report?.verdict === "multiple") return "This is one of the solutions.";
  if (shown.view !== "candidates") return "";
  if (report?.verdict === "unique") return "Each cell has one candidate. Pick Solution to see them.";
  return candidates ? `Each small digit is in some solution.${candidates.complete ? "" : " Whether there are more is undecided."}` : "";
}

export function showFindings() {
  const { findings, view } = shown;
  const { description, report, count, candidates, repair, relaxation, failure } = findings;
  const verdict = report?.verdict ?? (description?.mistake ? "mistake" : failure ? "undecided" : "solving");
  byId("verdict").dataset.verdict = verdict;
  write("verdict", HEADLINES[verdict]);
  for (const engine of ["ilp", "dlx"]) {
    write(engine, engineInWords(report?.engines[engine]));
    byId(engine).dataset.seconds = String(report?.engines[engine].seconds ?? "");
  }
  write("count", count ? countInWords(count) : "–");
  write("advice", adviceOn(findings));
  byId("suggest").hidden = verdict !== "multiple" || Boolean(repair);
  byId("mend").hidden = !repair || Boolean(repair.reason);
  byId("again").hidden = !failure;
  for (const radio of byId("views").querySelectorAll("input")) radio.checked = radio.value === view;
  if (!description) return drawOverlay({ clues: [], digits: [], arePencilled: false, shares: [], suggested: [], conflict: [], lit: [] });

  /** @type {(lines: string[]) => number[]} */
  const cellsOf = (lines) => description.rules.filter((rule) => lines.includes(rule.text)).flatMap((rule) => rule.cells);
  const digits = { candidates: candidates?.candidates, solution: report?.solutions[0]?.map((digit) => [digit]) }[view] ?? [];
  const shares = (view === "lp" && relaxation?.shares) || [];
  const { clues } = timeline.now;
  drawOverlay({
    clues,
    digits,
    arePencilled: view === "candidates",
    shares,
    suggested: repair?.add.map((clue) => [cellOf(clue), clue.digit]) ?? [],
    conflict: repair ? [...repair.conflict.map(cellOf), ...cellsOf(repair.conflict_markings)] : [],
    lit: cellsOf([shown.litRule]),
  });
  const fractions = shares.filter(([cell]) => cell === board.cursor).map(([, digit, value]) => value.toFixed(2) + (digit ? ` of ${board.symbols[digit - 1]}` : ""));
  const contents = clues[board.cursor] ? [`the clue ${board.symbols[clues[board.cursor] - 1]}`] : (digits[board.cursor]?.map((digit) => board.symbols[digit - 1]) ?? fractions);
  write("cell", `${cellName(board.cursor)}: ${contents.join(", ") || "empty"}. ${viewInWords(findings)}`);
}

// The verdict, and the card that says how it was reached.

import { retry, stop } from "./analysis.js";
import { byId, write } from "./dom.js";
import { onClick } from "./notice.js";
import { shown } from "./shown.js";
import { countInWords, counted, figure } from "./words.js";

/** @type {Record<string, string>} */
const HEADLINES = {
  unique: "✓ Unique: exactly one solution",
  multiple: "≠ Ambiguous: several solutions",
  unsolvable: "✗ Unsolvable: no solution",
  optimal: "✓ Optimal: no solution is better",
  undecided: "? Undecided",
  disagreement: "! The engines disagree. This is a bug.",
  mistake: "! A rule has a mistake: see Rules",
  solving: "… Solving",
};

/** @type {() => string} */
function verdict() {
  const { report, optimum, description, failures } = shown.findings;
  if (optimum && ["optimal", "disagreement"].includes(optimum.verdict)) return optimum.verdict;
  if (report) return report.verdict;
  if (description?.mistake) return "mistake";
  return failures.description || failures.report ? "undecided" : "solving";
}

/** @type {(seconds: number) => string} */
function timeInWords(seconds) {
  if (seconds >= 1) return `${seconds.toFixed(1)} s`;
  return seconds < 0.001 ? "under 1 ms" : `${Math.round(seconds * 1000)} ms`;
}

/** @type {(work: import("./answers.js").EngineWork) => string} */
function engineInWords({ verdict, seconds, nodes, conflicts }) {
  const effort = conflicts === undefined ? counted(nodes, "node") : counted(conflicts, "conflict");
  return `${verdict} in ${timeInWords(seconds)} (${effort})`;
}

/** @type {() => string} */
function solutionsInWords() {
  const { report, count } = shown.findings;
  if (count) return countInWords(count);
  return report && ["unique", "unsolvable"].includes(report.verdict) ? counted(report.solutions.length, "solution") : "–";
}

/** @type {() => string} */
export function optimumInWords() {
  const { optimum } = shown.findings;
  if (!optimum) return "–";
  const { value, bound, lp_bound } = optimum;
  const gap = value === null || bound === null ? null : Math.abs(value - bound);
  const figures = Object.entries({ value, bound, gap, "LP bound": lp_bound });
  const known = figures.flatMap(([name, number]) => (number === null ? [] : `${name} ${figure(number)}`));
  return (optimum.verdict === "optimal" ? known : [optimum.verdict, ...known]).join(", ");
}

export function showFindings() {
  const { report, failures } = shown.findings;
  byId("verdict").dataset.verdict = verdict();
  write("verdict", HEADLINES[verdict()]);
  for (const name of ["ilp", "dlx"]) {
    const engine = report?.engines[name];
    write(name, engine ? engineInWords(engine) : "–");
    byId(name).dataset.seconds = String(engine?.seconds ?? "");
  }
  write("count", solutionsInWords());
  write("optimum", optimumInWords());
  byId("objective").hidden = !shown.drawn?.description.objective;
  byId("again").hidden = !Object.keys(failures).length;
}

export function startFindings() {
  onClick("again", retry);
  onClick("stop", stop);
}

// Asks the library about the present work, one question after another.

import { setDrawing } from "./board.js";
import { Cancelled } from "./dom.js";
import { shown } from "./findings.js";
import { analyst, clerk, helper } from "./library.js";
import { timeline } from "./work.js";

/** @typedef {import("./findings.js").Findings} Findings */
/** @typedef {[field: keyof Findings, doing: string, request: import("./library.js").Request]} Question */

/** @type {Findings | undefined} */
let underStudy;

/** @type {() => void} */
export const announce = () => void dispatchEvent(new Event("findings"));

/** @type {(findings: Findings) => Question | undefined} */
function nextQuestion(findings) {
  const verdict = findings.report?.verdict;
  /** @type {[boolean, Question][]} */
  const questions = [
    [true, ["report", "Solving", { job: "solve" }]],
    [verdict === "unsolvable", ["repair", "Looking for the conflict", { job: "repair" }]],
    [shown.view === "lp", ["relaxation", "Solving the LP", { job: "relax" }]],
    [verdict === "multiple", ["candidates", "Finding the candidates", { job: "candidates" }]],
    [verdict === "multiple", ["count", "Counting", { job: "count", is_experiment: false }]],
    [timeline.now.dropped.length > 0, ["countWithout", "Counting", { job: "count", is_experiment: true }]],
  ];
  return questions.find(([isWanted, [field]]) => isWanted && !(field in findings))?.[1];
}

/** Goes on with whatever is wanted and not yet known. */
export async function study() {
  const [{ findings }, work] = [shown, timeline.now];
  if (underStudy === findings || !findings.description || findings.description.mistake) return;
  underStudy = findings;
  for (let question; findings === shown.findings && !findings.failure && (question = nextQuestion(findings)); announce()) {
    const [field, doing, request] = question;
    try {
      Object.assign(findings, { [field]: await analyst.ask({ ...request, work }, doing) });
    } catch (error) {
      const failure = error instanceof Cancelled ? "it was stopped, so what is not shown is undecided" : /** @type {Error} */ (error).message;
      if (field === "relaxation") findings.relaxation = { failure };
      else if (field === "countWithout") findings.countWithout = null;
      else findings.failure = failure;
    }
    const { verdict = "", solutions = [] } = findings.report ?? {};
    if (["unique", "unsolvable"].includes(verdict)) findings.count = { found: solutions.length, complete: true };
  }
  if (underStudy === findings) underStudy = undefined;
}

/** Forgets all that was found, and starts on the present work. */
export async function startOver() {
  /** @type {Findings} */
  const findings = {};
  shown.findings = findings;
  analyst.cancel();
  helper.cancel();
  announce();
  try {
    findings.description = await clerk.ask({ job: "describe", work: timeline.now }, "Drawing");
  } catch (error) {
    findings.failure = error instanceof Cancelled ? "it was stopped" : /** @type {Error} */ (error).message;
  }
  if (findings !== shown.findings) return;
  study();
  if (findings.description) setDrawing(findings.description);
  announce();
}

export async function suggestClues() {
  const { findings } = shown;
  findings.repair = await helper.ask({ job: "repair", work: timeline.now }, "Looking for the fewest clues");
  announce();
}

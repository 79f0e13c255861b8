// Asks the library about the present work, one question after another.

import { Cancelled } from "./dom.js";
import { analyst, clerk, helper } from "./library.js";
import { shown, showAll } from "./shown.js";
import { messageOf } from "./words.js";
import { amend, work } from "./work.js";

/** @typedef {import("./shown.js").Findings} Findings */
/** @typedef {import("./work.js").Work} Work */
/**
 * @typedef {object} Question
 * @property {keyof Findings} field Where the answer goes.
 * @property {string} doing
 * @property {import("./library.js").Request} request
 * @property {() => Work | undefined} [subject] If that is not the present work.
 * @property {() => boolean} isWanted
 */

const STOPPED = "it was stopped";

/** @type {(error: unknown) => string} */
const reasonFor = (error) => (error instanceof Cancelled ? STOPPED : messageOf(error));

/** @type {(verdict: string) => boolean} */
const verdictIs = (verdict) => shown.findings.report?.verdict === verdict;

/** @type {Question[]} */
const QUESTIONS = [
  { field: "report", doing: "Solving", request: { job: "solve" }, isWanted: () => true },
  { field: "optimum", doing: "Optimising", request: { job: "optimise" }, isWanted: () => Boolean(shown.findings.description?.objective) },
  { field: "relaxation", doing: "Solving the LP", request: { job: "relax" }, isWanted: () => shown.view === "lp" },
  { field: "strength", doing: "Measuring the LP", request: { job: "strength" }, isWanted: () => shown.view === "lp" },
  {
    field: "strengthBefore",
    doing: "Measuring the LP before",
    request: { job: "strength" },
    subject: () => shown.findings.workBefore,
    isWanted: () => shown.view === "lp" && Boolean(shown.findings.workBefore),
  },
  { field: "repair", doing: "Looking for the conflict", request: { job: "repair" }, isWanted: () => verdictIs("unsolvable") },
  {
    field: "candidates",
    doing: "Finding the candidates",
    request: { job: "candidates" },
    isWanted: () => shown.view === "candidates" && verdictIs("multiple"),
  },
  { field: "count", doing: "Counting", request: { job: "count", is_experiment: false }, isWanted: () => verdictIs("multiple") },
  { field: "countWithout", doing: "Counting", request: { job: "count", is_experiment: true }, isWanted: () => work().dropped.length > 0 },
];

/** @type {Findings | undefined} */
let underStudy;

/** @type {() => Question[]} */
function openQuestions() {
  const { findings } = shown;
  if (!findings.description || findings.description.mistake) return [];
  return QUESTIONS.filter(({ field, isWanted }) => isWanted() && !findings[field] && !findings.failures[field]);
}

/** Goes on with whatever is wanted and not yet known. */
async function study() {
  const { findings } = shown;
  if (underStudy === findings) return;
  underStudy = findings;
  while (findings === shown.findings && openQuestions().length) {
    const [{ field, doing, request, subject = work }] = openQuestions();
    try {
      Object.assign(findings, { [field]: await analyst.ask({ ...request, work: subject() }, doing) });
    } catch (error) {
      // What an earlier work lacks is no fault of this one.
      if (field === "strengthBefore") findings.workBefore = undefined;
      else findings.failures[field] = reasonFor(error);
    }
    showAll();
  }
  if (underStudy === findings) underStudy = undefined;
}

/**
 * What the next LP is compared with. A work that has a mistake has no LP, and so is passed over.
 * @type {(before: Work) => Partial<Findings>}
 */
function comparisonWith(before) {
  const { description, strength, workBefore, strengthBefore } = shown.findings;
  const [work, figure] = description && !description.mistake ? [before, strength] : [workBefore, strengthBefore];
  return { workBefore: work, strengthBefore: figure };
}

/**
 * Forgets all that was found, and starts on the present work. A new puzzle has no work `before`.
 * @type {(before?: Work) => Promise<void>}
 */
export async function startOver(before) {
  /** @type {Findings} */
  const findings = { failures: {}, ...(before && comparisonWith(before)) };
  const described = work();
  shown.findings = findings;
  analyst.cancel();
  helper.cancel();
  showAll();
  try {
    findings.description = await clerk.ask({ job: "describe", work: described }, "Drawing");
  } catch (error) {
    findings.failures.description = reasonFor(error);
  }
  if (findings !== shown.findings) return;
  if (findings.description) {
    shown.drawn = { work: described, description: findings.description };
    forgetDeletedRules(findings.description);
  }
  study();
  showAll();
}

/**
 * What is dropped and then deleted must not stay dropped.
 * @type {(description: import("./answers.js").Description) => void}
 */
function forgetDeletedRules({ rules, mistake }) {
  const isThere = (/** @type {string} */ name) => /^\w+$/.test(name) || rules.some((rule) => rule.text === name);
  if (!mistake && !work().dropped.every(isThere)) amend({ dropped: work().dropped.filter(isThere) });
}

/** Asks again what was stopped or has failed, and asks what has become wanted. */
export function retry() {
  if (shown.findings.failures.description) return void startOver();
  shown.findings.failures = {};
  study();
  showAll();
}

/**
 * For what a button asks of the present work.
 * @type {(field: keyof Findings, doing: string, request: import("./library.js").Request) => Promise<void>}
 */
export async function find(field, doing, request) {
  const { findings } = shown;
  Object.assign(findings, { [field]: await helper.ask({ ...request, work: work() }, doing) });
  showAll();
}

/** Ends every run, and those that would follow it. */
export function stop() {
  for (const { field } of openQuestions()) shown.findings.failures[field] = STOPPED;
  for (const lane of [helper, analyst, clerk]) lane.cancel();
  showAll();
}

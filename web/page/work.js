// The person's work, and the steps that Undo goes back through. Each change sends the event `workchange`.

import { tell } from "./notice.js";
import { isSame, keep, placeOf } from "./store.js";

/** @typedef {{base: {variant?: string}, clues: number[], rules: string}} Parts */
/** @typedef {Parts & {title: string, dropped: string[], formulation: string, sums: string}} Work */
/**
 * @typedef {object} Step
 * @property {Work} work
 * @property {number} puzzle The steps on one puzzle have the same number.
 */

const MOST_STEPS = 200;
const TYPING_PAUSE_MS = 1500;

/** @type {Work} */
const FRESH = { base: {}, clues: [], rules: "", title: "", dropped: [], formulation: "textbook", sums: "auto" };

/** `at` is the place of the present step. `kept` says where the browser keeps each puzzle, by its number. */
export const timeline = {
  steps: /** @type {Step[]} */ ([]),
  at: -1,
  kept: /** @type {Record<number, import("./store.js").Place | undefined>} */ ({}),
};

let lastTyping = { field: "", time: 0 };

/** @type {() => Work} */
export const work = () => timeline.steps[timeline.at]?.work ?? FRESH;

/** @type {() => number} */
export const puzzleNumber = () => timeline.steps[timeline.at]?.puzzle ?? 0;

/**
 * Opens another puzzle. That is no edit, so nothing is kept yet.
 * @type {(parts: Partial<Work>) => void}
 */
export function begin(parts) {
  const step = { work: { ...FRESH, ...parts }, puzzle: puzzleNumber() + 1 };
  timeline.kept[step.puzzle] = placeOf(step.work);
  add(step, timeline.at + 1);
}

/**
 * Typing into one `field` makes a single step until it pauses.
 * @type {(changes: Partial<Work>, field?: string) => void}
 */
export function edit(changes, field = "") {
  const next = { ...work(), ...changes };
  if (isSame(next, work())) return;
  const goesOn = field && field === lastTyping.field && performance.now() - lastTyping.time < TYPING_PAUSE_MS;
  add({ work: next, puzzle: puzzleNumber() }, goesOn ? timeline.at : timeline.at + 1);
  lastTyping = { field, time: performance.now() };
}

/**
 * Corrects the present step, and makes no new one.
 * @type {(changes: Partial<Work>) => void}
 */
export function amend(changes) {
  const { steps, at } = timeline;
  const corrected = { ...steps[at], work: { ...work(), ...changes } };
  moveTo(steps.map((step, place) => (place === at ? corrected : step)), at);
}

/**
 * What this puzzle has been so far, the latest first.
 * @type {() => Work[]}
 */
export function earlierWorks() {
  const steps = timeline.steps.slice(0, timeline.at).filter((step) => step.puzzle === puzzleNumber());
  return steps.map((step) => step.work).reverse();
}

export const canUndo = () => timeline.at > 0;
export const canRedo = () => timeline.at < timeline.steps.length - 1;

export function undo() {
  if (!canUndo()) return;
  const { steps, at, kept } = timeline;
  const { puzzle } = steps[at];
  // Whoever goes on back to another puzzle hasn't meant to erase the work on this one.
  const latest = steps.filter((step) => step.puzzle === puzzle).at(-1);
  if (latest && latest !== steps[at] && steps[at - 1].puzzle !== puzzle && kept[puzzle]) keepStep(latest);
  moveTo(steps, at - 1);
}

export function redo() {
  if (canRedo()) moveTo(timeline.steps, timeline.at + 1);
}

/** @type {(step: Step, place: number) => void} */
function add(step, place) {
  const steps = [...timeline.steps.slice(0, place), step].slice(-MOST_STEPS);
  moveTo(steps, steps.length - 1);
}

/**
 * Returns whether the browser took it.
 * @type {(step: Step) => boolean}
 */
function keepStep({ work, puzzle }) {
  const place = keep(work, timeline.kept[puzzle]);
  if (place) timeline.kept[puzzle] = place;
  return Boolean(place);
}

/** @type {(steps: Step[], at: number) => void} */
export function moveTo(steps, at) {
  const isEdit = steps[at].puzzle === puzzleNumber();
  Object.assign(timeline, { steps, at });
  lastTyping = { field: "", time: 0 };
  tell("");
  if (isEdit && !keepStep(steps[at])) tell("This browser won't keep your work. Save it, or copy a link to it.");
  dispatchEvent(new Event("workchange"));
}

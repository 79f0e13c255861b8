// The person's work, and the steps that Undo goes back through. Each change sends the event `workchange`.

import { tell } from "./notice.js";
import { keep } from "./store.js";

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

/** `at` is the place of the present step. */
export const timeline = { steps: /** @type {Step[]} */ ([]), at: -1 };

let lastTyping = { field: "", time: 0 };

/** @type {() => Work} */
export const work = () => timeline.steps[timeline.at]?.work ?? FRESH;

/** @type {() => number} */
export const puzzleNumber = () => timeline.steps[timeline.at]?.puzzle ?? 0;

/** @type {(one: unknown, other: unknown) => boolean} */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * Opens another puzzle. That is no edit, so nothing is kept yet.
 * @type {(parts: Partial<Work>) => void}
 */
export function begin(parts) {
  add({ work: { ...FRESH, ...parts }, puzzle: puzzleNumber() + 1 }, timeline.at + 1);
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
  if (canUndo()) moveTo(timeline.steps, timeline.at - 1);
}

export function redo() {
  if (canRedo()) moveTo(timeline.steps, timeline.at + 1);
}

/** @type {(step: Step, place: number) => void} */
function add(step, place) {
  const steps = [...timeline.steps.slice(0, place), step].slice(-MOST_STEPS);
  moveTo(steps, steps.length - 1);
}

/** @type {(steps: Step[], at: number) => void} */
export function moveTo(steps, at) {
  const before = work();
  const isEdit = steps[at].puzzle === puzzleNumber();
  Object.assign(timeline, { steps, at });
  lastTyping = { field: "", time: 0 };
  tell("");
  if (isEdit && !keep(work(), before)) tell("This browser won't keep your work. Save it, or copy a link to it.");
  dispatchEvent(new Event("workchange"));
}

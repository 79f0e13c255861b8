// What is on the screen, apart from the work itself. Each panel draws itself from this.

/** @typedef {import("./answers.js").Description} Description */
/**
 * What is known of the present work, and of no earlier one. A field is missing until it is known.
 * @typedef {object} Findings
 * @property {Record<string, string>} failures For each field that will not come, the reason.
 * @property {Description} [description]
 * @property {import("./answers.js").Report} [report]
 * @property {import("./answers.js").Optimum} [optimum]
 * @property {import("./answers.js").Count} [count]
 * @property {import("./answers.js").Count} [countWithout] Without the rules that are dropped.
 * @property {import("./answers.js").Candidates} [candidates]
 * @property {import("./answers.js").Repair} [repair]
 * @property {import("./answers.js").Hint} [hint]
 * @property {import("./answers.js").Redundancy} [redundancy]
 * @property {import("./answers.js").Feedback} [feedback]
 * @property {import("./answers.js").Relaxation} [relaxation]
 * @property {import("./answers.js").Strength} [strength]
 * @property {import("./work.js").Work} [workBefore] The same puzzle before its last change.
 * @property {import("./answers.js").Strength} [strengthBefore]
 */

export const shown = {
  findings: /** @type {Findings} */ ({ failures: {} }),
  /** The grid stays as it was last drawn until the next description comes. */
  drawn: /** @type {{work: import("./work.js").Work, description: Description} | undefined} */ (undefined),
  view: "clues",
  /** False if an example chose the view. */
  isViewAsked: false,
  tab: "examples",
  /** Under Model: a family's name, or a marking's line. */
  pickedRule: "",
};

export function showAll() {
  dispatchEvent(new Event("show"));
}

// The rules as lines of text. A rule is named as the library spells it, which may not be as it was typed.

import { shown } from "./shown.js";
import { work } from "./work.js";

/**
 * It goes by the last description, which may be an edit behind.
 * @type {(typed: string) => string}
 */
export function spellingOf(typed) {
  const { work: described, description } = shown.drawn ?? {};
  return description?.lines[described?.rules.split("\n").indexOf(typed) ?? -1] ?? typed;
}

/**
 * The new line takes the place of the first that goes, and keeps its comment.
 * @type {(change: {remove?: string[], add?: string}) => string}
 */
export function rulesAfter({ remove = [], add }) {
  if (!remove.length && !add) return work().rules;
  const lines = work().rules.trim() ? work().rules.trimEnd().split("\n") : [];
  const goes = (/** @type {string} */ line) => remove.includes(spellingOf(line));
  const kept = lines.filter((line) => !goes(line));
  if (!add) return kept.join("\n");
  const place = lines.findIndex(goes);
  if (place < 0) kept.push(add);
  else kept.splice(place, 0, add + (lines[place].match(/\s*#.*/)?.[0] ?? ""));
  return kept.join("\n");
}

/**
 * Those that have one of these cells and a line of their own, which a variant's or a genre's rules lack.
 * @type {(cells: number[]) => import("./answers.js").Rule[]}
 */
export function markingsOn(cells) {
  const { rules = [], lines = [] } = shown.drawn?.description ?? {};
  return rules.filter((rule) => rule.cells.some((cell) => cells.includes(cell)) && lines.includes(rule.text));
}

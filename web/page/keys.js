// The keyboard works on the grid, unless the control that has the focus needs the key.

import { moveCursor } from "./board.js";
import { typeClue } from "./clues.js";
import { byId, isForField } from "./dom.js";
import { draft } from "./draft.js";
import { isReading } from "./lesson.js";
import { typeMarking } from "./marker.js";
import { redo, undo } from "./work.js";

let isUsingPointer = false;

/** @type {(event: KeyboardEvent) => boolean} */
function isForControl(event) {
  if (isForField(event)) return true;
  const controls = [" ", "Enter"].includes(event.key) ? "select, button, input, summary, a" : "select, #rows";
  return event.target instanceof Element && event.target.matches(controls);
}

/**
 * Each handler returns whether the key was for it.
 * @type {(event: KeyboardEvent) => boolean}
 */
function handleShortcut({ key, shiftKey, target }) {
  // These fields are no part of the work, and have the browser's own Undo.
  if (target === byId("pasted") || target === byId("number")) return false;
  const action = { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
  action?.();
  return Boolean(action);
}

/** @type {(event: KeyboardEvent) => boolean} */
function handleKey(event) {
  if (isReading() || event.defaultPrevented || event.altKey) return false;
  if (event.ctrlKey || event.metaKey) return handleShortcut(event);
  if (isForControl(event)) return false;
  // Out of sight, the grid takes no key, and Space and the arrows scroll.
  const { top, bottom } = byId("board").getBoundingClientRect();
  if (event.target !== byId("board") && (bottom < 0 || top > innerHeight)) return false;
  return moveCursor(event.key) || (draft.tool ? typeMarking : typeClue)(event.key);
}

/** After a click, Space is for the grid, and not for that control again. */
function focusGrid() {
  if (isUsingPointer) byId("board").focus({ preventScroll: true });
}

export function startKeys() {
  addEventListener("pointerdown", () => (isUsingPointer = true));
  addEventListener("keydown", (event) => {
    isUsingPointer = false;
    if (handleKey(event)) event.preventDefault();
  });
  // It comes before the button's own handler, which may move the focus elsewhere.
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(":is(header, #desk, #findings) button")) focusGrid();
  }, { capture: true });
  addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement) focusGrid();
  });
}

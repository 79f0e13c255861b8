// Typing clues, with keys or on the pad.

import { board } from "./board.js";
import { symbols } from "./cells.js";
import { fill, make } from "./dom.js";
import { act } from "./notice.js";
import { shown } from "./shown.js";
import { edit, work } from "./work.js";

/** @typedef {import("./answers.js").Clue} Clue */

/** Two numerals that come within this time make one number, on a grid that has such. */
const SECOND_NUMERAL_MS = 1000;
const ERASERS = ["Backspace", "Delete", "0", ".", " "];
const EMPTY = 0;

let lastKey = { text: "", cell: -1, time: 0 };

/** @type {(added: Clue[], removed?: Clue[]) => number[]} */
export function cluesWith(added, removed = []) {
  const clues = [...work().clues];
  for (const { cell } of removed) clues[cell] = EMPTY;
  for (const { cell, digit } of added) clues[cell] = digit;
  return clues;
}

/** @type {(digit: number) => void} */
function setClue(digit) {
  // A new puzzle may not be drawn yet, and the cursor and the digit are still the old one's.
  if (shown.drawn?.work.base !== work().base) return;
  act(() => edit({ clues: cluesWith([{ cell: board.cursor, digit }]) }));
}

/** @type {(key: string) => boolean} */
export function typeClue(key) {
  const isSoon = lastKey.cell === board.cursor && performance.now() - lastKey.time < SECOND_NUMERAL_MS;
  const text = isSoon && symbols().includes(lastKey.text + key) ? lastKey.text + key : key.toUpperCase();
  const digit = symbols().indexOf(text) + 1;
  if (!digit && !ERASERS.includes(key)) return false;
  lastKey = { text, cell: board.cursor, time: performance.now() };
  setClue(digit);
  return true;
}

export function showPad() {
  fill("pad", [...symbols(), "⌫"], (text, at) => {
    const digit = at < symbols().length ? at + 1 : EMPTY;
    return make("button", { value: text, ariaLabel: digit ? text : "Erase", onclick: () => setClue(digit) }, text);
  });
}

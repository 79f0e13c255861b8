// Moving about the grid, and typing clues into it.

import { board } from "./board.js";
import { byId, make } from "./dom.js";
import { showFindings } from "./findings.js";
import { edit, timeline } from "./work.js";

/** Two numerals that come within this time make one number, on a grid that has such. */
const SECOND_NUMERAL_MS = 1000;
/** @type {Record<string, number[]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

let lastKey = { text: "", cell: -1, time: 0 };

/** @type {(changes: [cell: number, digit: number][]) => number[]} */
export function cluesWith(changes) {
  const clues = [...timeline.now.clues];
  for (const [cell, digit] of changes) if (cell < clues.length) clues[cell] = digit;
  return clues;
}

/** @type {(digit: number) => void} */
const setClue = (digit) => edit({ clues: cluesWith([[board.cursor, digit]]) });

/**
 * Each returns whether the key was for it.
 * @type {(key: string) => boolean}
 */
export function moveCursor(key) {
  if (!(key in STEPS)) return false;
  const [size, [down, across]] = [board.symbols.length, STEPS[key]];
  board.cursor = ((Math.floor(board.cursor / size) + down + size) % size) * size + (((board.cursor % size) + across + size) % size);
  showFindings();
  return true;
}

/** @type {(key: string) => boolean} */
export function typeClue(key) {
  const goesOn = lastKey.cell === board.cursor && performance.now() - lastKey.time < SECOND_NUMERAL_MS && board.symbols.includes(lastKey.text + key);
  const text = goesOn ? lastKey.text + key : key.toUpperCase();
  const digit = board.symbols.indexOf(text) + 1;
  if (!digit && !["Backspace", "Delete", "0", ".", " "].includes(key)) return false;
  lastKey = { text, cell: board.cursor, time: performance.now() };
  setClue(digit);
  return true;
}

export function showPad() {
  const labels = [...board.symbols, "⌫"];
  if (byId("pad").textContent === labels.join("")) return;
  const button = (/** @type {string} */ text, /** @type {number} */ at) =>
    make("button", { ariaLabel: at < board.symbols.length ? text : "Erase", onclick: () => setClue((at + 1) % labels.length) }, text);
  byId("pad").replaceChildren(...labels.map(button));
}

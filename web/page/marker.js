// Drawing, changing and erasing markings. That only writes their lines of text: the library does the rest.

import { board } from "./board.js";
import { cellName } from "./cells.js";
import { byId, fill, make, write } from "./dom.js";
import { afterTap, draft, flawOf, shape } from "./draft.js";
import { clerk } from "./library.js";
import { markingsOn, rulesAfter } from "./lines.js";
import { act, onClick, tell } from "./notice.js";
import { selectLine } from "./rules.js";
import { showAll } from "./shown.js";
import { TOOLS, familyOf, kindOf } from "./tools.js";
import { quoted } from "./words.js";
import { edit, work } from "./work.js";

/** @typedef {import("./answers.js").Rule} Rule */

const HOW_TO = {
  clue: "Pick a cell, and type a digit. Backspace erases.",
  area: "Drag or tap its cells, type the number, then Enter.",
  line: "Drag along it. Or tap its cells, then Enter.",
  pair: "Tap two cells that share a side.",
  cell: "Tap a cell.",
};

const toolMenu = byId("tool", HTMLSelectElement);
const numberField = byId("number", HTMLInputElement);

/** @type {(kind: string, number: string, cells: number[]) => string} */
const lineOf = (kind, number, cells) => [kind, number, ...cells.map(cellName)].filter(Boolean).join(" ");

/** @type {(tool: string, picked?: Rule, number?: string) => void} */
export function takeTool(tool, picked, number = "") {
  Object.assign(draft, { tool, picked, cells: picked?.cells ?? [] });
  numberField.value = number;
  showAll();
}

const clearDraft = () => takeTool(draft.tool);

/** @type {(cells: number[]) => void} */
export function setCells(cells) {
  // What is drawn elsewhere is a new marking, and leaves the picked one as it is.
  if (cells.length && !draft.picked?.cells.some((cell) => cells.includes(cell))) draft.picked = undefined;
  draft.cells = cells;
  showAll();
}

/** @type {(cell: number) => void} */
export function tapCell(cell) {
  setCells(afterTap(draft.cells, cell));
  const isComplete = shape() === "cell" || (shape() === "pair" && draft.cells.length === 2);
  if (isComplete) addMarking();
}

/**
 * The markings that the draft would hide: areas that it overlaps, and others that have just its cells.
 * @type {() => Rule[]}
 */
function hiddenByDraft() {
  const overlapped = markingsOn(draft.cells).filter(({ text }) => familyOf(kindOf(text)) === familyOf(draft.tool));
  if (shape() === "area") return overlapped;
  return overlapped.filter(({ cells }) => cells.length === draft.cells.length && cells.every((cell) => draft.cells.includes(cell)));
}

export const addMarking = () => act(async () => {
  const flaw = flawOf(draft.cells);
  const attempt = { ...draft };
  const number = numberField.value.trim();
  const hidden = hiddenByDraft().map(({ text }) => text);
  // The next stroke may start before the library answers.
  clearDraft();
  const line = lineOf(attempt.tool, number, attempt.cells);
  const cause = flaw ?? (await clerk.ask({ job: "describe", work: { ...work(), rules: line, dropped: [] } })).cause;
  if (cause) {
    if (shape() === "area" && draft.tool === attempt.tool && !draft.cells.length) {
      takeTool(attempt.tool, attempt.picked, number);
      setCells(attempt.cells);
    }
    throw new Error(`nothing was added: ${cause}`);
  }
  edit({ rules: rulesAfter({ remove: attempt.picked ? [attempt.picked.text, ...hidden] : hidden, add: line }) });
  const unasked = hidden.filter((text) => text !== attempt.picked?.text && text !== line);
  if (unasked.length) tell(`This replaces ${unasked.map(quoted).join(" and ")}. Undo takes that back.`);
});

/**
 * A marking that no tool can draw is changed as text.
 * @type {(rule: Rule) => void}
 */
function pick(rule) {
  const kind = kindOf(rule.text);
  const number = (TOOLS.get(kind)?.shape === "area" && rule.text.match(/^\S+ (\d+) /)?.[1]) || "";
  // Only the text has the cells in the order in which they are drawn.
  const cells = rule.text.split(" ").flatMap((word) => rule.cells.find((cell) => cellName(cell) === word) ?? []);
  if (!TOOLS.has(kind) || lineOf(kind, number, cells) !== rule.text) return selectLine(rule.text);
  takeTool(kind, { ...rule, cells }, number);
  if (number) numberField.select();
}

/** @type {(rule: Rule) => void} */
function erase(rule) {
  clearDraft();
  edit({ rules: rulesAfter({ remove: [rule.text] }) });
}

/** @type {(rule: Rule) => boolean} */
const isOfTool = ({ text }) => kindOf(text) === draft.tool;

/**
 * Those of the present tool come first.
 * @type {() => Rule[]}
 */
function markingsHere() {
  if (draft.picked) return [draft.picked];
  return markingsOn([board.cursor]).sort((one, other) => Number(isOfTool(other)) - Number(isOfTool(one)));
}

/** @type {(key: string) => boolean} */
export function typeMarking(key) {
  const target = markingsHere().find(isOfTool);
  if (key === " ") tapCell(board.cursor);
  else if (key === "Enter") addMarking();
  else if (key === "Escape") clearDraft();
  else if (key === "Delete" && target) erase(target);
  else if (key === "Backspace") numberField.value = numberField.value.slice(0, -1);
  else if (/^\d$/.test(key) && shape() === "area") numberField.value += key;
  else return false;
  return true;
}

/** @type {(rule: Rule) => HTMLElement} */
function chipFor(rule) {
  const text = make("code", { title: rule.text }, rule.text);
  const changeButton = make("button", { className: "change", ariaLabel: `Change ${rule.text}`, onclick: () => pick(rule) }, "Change");
  const eraseButton = make("button", { className: "erase", ariaLabel: `Erase ${rule.text}`, onclick: () => erase(rule) }, "Erase");
  return make("li", {}, text, changeButton, eraseButton);
}

export function showMarker() {
  toolMenu.value = draft.tool;
  board.element.classList.toggle("is-drawing", Boolean(draft.tool));
  byId("pad").hidden = Boolean(draft.tool);
  byId("marking").hidden = !draft.tool;
  numberField.hidden = shape() !== "area";
  write("add", draft.picked ? "Replace" : "Add");
  write("how-to", HOW_TO[shape() ?? "clue"]);
  fill("here", markingsHere(), chipFor);
}

export function startMarker() {
  for (const [value, { label }] of TOOLS) toolMenu.append(make("option", { value }, label));
  toolMenu.addEventListener("change", () => act(() => takeTool(toolMenu.value)));
  byId("marking").addEventListener("submit", (event) => {
    event.preventDefault();
    byId("board").focus({ preventScroll: true });
    addMarking();
  });
  onClick("cancel", clearDraft);
}

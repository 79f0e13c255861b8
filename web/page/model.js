// The Model tab: the formulation, each rule's rows, and dropping a rule.

import { Cancelled, byId, chosenIn, fill, make, reveal, write } from "./dom.js";
import { clerk } from "./library.js";
import { rulesAfter } from "./lines.js";
import { onClick } from "./notice.js";
import { shown, showAll } from "./shown.js";
import { countInWords, counted, messageOf, quoted, sentence } from "./words.js";
import { edit, work } from "./work.js";

/** @typedef {import("./answers.js").Description} Description */
/** @typedef {{families: string[], refusal?: string, variables?: number, constraints?: number, rule?: string, count?: number, rows?: string[][]}} Rows */
/** @typedef {{name: string, key: string, canDelete: boolean}} Chip */

const MENUS = /** @type {const} */ (["formulation", "sums"]);

/** @type {{description?: Description, pickedRule?: string, answer?: Rows}} */
let lastAsked = {};

const pickedMarking = () => shown.findings.description?.rules.find(({ text }) => text === shown.pickedRule);

async function askForRows() {
  /** @type {typeof lastAsked} */
  const asked = { description: shown.findings.description, pickedRule: shown.pickedRule };
  lastAsked = asked;
  try {
    asked.answer = await clerk.ask({ job: "rows", work: work(), rule: pickedMarking()?.name ?? shown.pickedRule }, "Building the model");
  } catch (error) {
    asked.answer = { families: [], refusal: error instanceof Cancelled ? "building the model was stopped" : messageOf(error) };
  }
  showAll();
}

/** @type {(chip: Chip) => HTMLElement} */
function chipFor({ name, key, canDelete }) {
  const box = make("input", { type: "checkbox", value: key, ariaLabel: `Keep ${name}` });
  box.addEventListener("change", () => {
    const others = work().dropped.filter((other) => other !== key);
    edit({ dropped: box.checked ? others : [...others, key] });
  });
  const pick = make("button", { className: "name", value: key, title: key }, name);
  pick.addEventListener("click", () => {
    shown.pickedRule = key;
    showAll();
    reveal("rows");
  });
  const erase = make("button", { ariaLabel: `Delete ${name}`, onclick: () => edit({ rules: rulesAfter({ remove: [key] }) }) }, "×");
  return make("li", {}, box, pick, canDelete ? erase : "");
}

/** @type {(description: Description, families: string[]) => void} */
function showChips({ rules, lines }, families) {
  const familyChips = families.map((name) => ({ name, key: name, canDelete: false }));
  const ruleChips = rules.map(({ name, text }) => ({ name, key: text, canDelete: lines.includes(text) }));
  fill("constraints", [...familyChips, ...ruleChips], chipFor);
  const list = byId("constraints");
  for (const box of list.querySelectorAll("input")) box.checked = !work().dropped.includes(box.value);
  for (const button of list.querySelectorAll("button")) {
    if (button.value) button.ariaPressed = String(button.value === shown.pickedRule);
  }
}

/** @type {(answer: Rows) => void} */
function showRows({ refusal, variables = 0, constraints = 0, rule = "", count = 0, rows = [] }) {
  const { countWithout } = shown.findings;
  const without = countWithout ? ` Without what is dropped, it has ${countInWords(countWithout)}.` : "";
  write("size", refusal ? sentence(refusal) : `${counted(variables, "variable")} and ${counted(constraints, "constraint")}.${without}`);
  const marking = pickedMarking();
  const subject = marking ? `${marking.text}: ${marking.meaning.replace(/\.$/, "")}. It` : quoted(rule);
  const cut = rows.length < count ? `; here are the first ${rows.length}` : "";
  write("picked", refusal ? "" : `${subject} has ${counted(count, "row")}${cut}.`);
  fill("rows", rows, ([label, words]) => make("p", {}, make("b", {}, `${label}: `), words));
}

export function showModel() {
  const { description } = shown.findings;
  for (const id of MENUS) byId(id, HTMLSelectElement).value = work()[id];
  if (shown.tab !== "model") {
    lastAsked = {};
    return;
  }
  const isAsked = lastAsked.description === description && lastAsked.pickedRule === shown.pickedRule;
  if (description && !isAsked) askForRows();
  const { answer } = lastAsked;
  if (!description || !answer) {
    for (const id of ["size", "picked"]) write(id, "…");
    return fill("rows", [], () => new Text());
  }
  const first = answer.families[0] ?? description.rules[0]?.text;
  if (first && !pickedMarking() && !answer.families.includes(shown.pickedRule)) {
    shown.pickedRule = first;
    return showAll();
  }
  showChips(description, answer.families);
  showRows(answer);
}

/** @type {() => string} */
export function droppedNames() {
  const rules = shown.drawn?.description.rules ?? [];
  return work().dropped.map((key) => rules.find(({ text }) => text === key)?.name ?? key).join(", ");
}

/** It stands above the grid and among the buttons that save, since the LP, the lesson and the files obey it. */
export function showDropped() {
  const names = droppedNames();
  for (const id of ["dropped", "saved-without"]) byId(id).hidden = !names;
  write("dropped-names", names);
  write("lesson", names ? `Lesson without ${names}` : "Open the lesson");
  write("saved-without", `The LP file, the starter program and the lesson leave out ${names}. The others hold the whole puzzle.`);
}

export function startModel() {
  for (const id of MENUS) byId(id).addEventListener("change", () => edit({ [id]: chosenIn(id) }));
  onClick("restore", () => edit({ dropped: [] }));
}

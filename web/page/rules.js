// The panels for the rules and for the model.

import { announce } from "./analysis.js";
import { byId, counted, guarded, make, sentence, write } from "./dom.js";
import { countInWords, shown } from "./findings.js";
import { clerk } from "./library.js";
import { rulesWith } from "./marker.js";
import { edit, timeline } from "./work.js";

/** @typedef {{families: string[], refusal?: string, variables: number, constraints: number, rule: string, count: number, rows: string[][]}} Rows */

const VARIANTS = ["classic", "hyper", "diagonal", "jigsaw", "six", "latin"];
const SWITCHES = ["anti-knight", "anti-king", "non-consecutive", "disjoint-groups", "all-white-dots", "all-black-dots", "all-xv"];

const ruleText = byId("text", HTMLTextAreaElement);
const variantMenu = byId("variant", HTMLSelectElement);
/** A family's name, or a marking's line. */
let pickedRule = "cell";
/** @type {{question?: [unknown, string], answer?: Rows}} */
let modelShown = {};

/** @type {(unwanted: string[]) => string} */
export function rulesWithout(unwanted) {
  const lines = shown.findings.description?.lines ?? [];
  return timeline.now.rules.split("\n").filter((_, at) => !unwanted.includes(lines[at] ?? "")).join("\n");
}

export function showRules() {
  const { description } = shown.findings;
  if (ruleText.value !== timeline.now.rules) ruleText.value = timeline.now.rules;
  if (!description) return;
  write("mistake", description.mistake ?? "");
  ruleText.ariaInvalid = String(Boolean(description.mistake));
  const names = [...new Set([...VARIANTS, description.variant])];
  if (variantMenu.textContent !== names.join("")) variantMenu.replaceChildren(...names.map((name) => make("option", {}, name)));
  variantMenu.value = description.variant;
  for (const box of byId("switches").querySelectorAll("input")) box.checked = description.lines.includes(box.value);
}

/** @type {(name: string, key: string) => HTMLElement} */
function constraintChip(name, key) {
  const drop = () => edit({ dropped: box.checked ? timeline.now.dropped.filter((other) => other !== key) : [...timeline.now.dropped, key] });
  const box = make("input", { type: "checkbox", value: key, ariaLabel: `Keep ${name}`, onchange: drop });
  const pick = make("button", { className: "name", value: key, title: key, onclick: () => ((pickedRule = key), announce()) }, name);
  const erase = make("button", { ariaLabel: `Delete ${name}`, onclick: () => edit({ rules: rulesWithout([key]) }) }, "×");
  return make("li", {}, box, pick, ...(name === key ? [] : [erase]));
}

/** @type {(rules: import("./work.js").Rule[], rows: Rows) => void} */
function showConstraints(rules, { families }) {
  const [list, chips] = [byId("constraints"), [...families.map((name) => [name, name]), ...rules.map(({ name, text }) => [name, text])]];
  // Building them again would lose the keyboard's place.
  if (list.dataset.chips !== String(chips)) list.replaceChildren(...chips.map(([name, key]) => constraintChip(name, key)));
  list.dataset.chips = String(chips);
  for (const box of list.querySelectorAll("input")) box.checked = !timeline.now.dropped.includes(box.value);
  for (const button of list.querySelectorAll("button")) if (button.value) button.ariaPressed = String(button.value === pickedRule);
}

export const showModel = guarded(async () => {
  const [{ description, countWithout }, work] = [shown.findings, timeline.now];
  for (const id of /** @type {const} */ (["formulation", "sums"])) byId(id, HTMLSelectElement).value = work[id];
  const rule = description?.rules.find(({ text }) => text === pickedRule);
  shown.litRule = byId("model").hidden ? "" : pickedRule;
  if (byId("model").hidden) return;
  if (!description) {
    for (const id of ["size", "picked", "rows"]) write(id, "…");
    return;
  }
  if (modelShown.question?.[0] !== description || modelShown.question[1] !== pickedRule) {
    const asked = (modelShown = /** @type {typeof modelShown} */ ({ question: [description, pickedRule] }));
    asked.answer = await clerk.ask({ job: "rows", work, rule: rule?.name ?? pickedRule }, "Building the model");
    return announce();
  }
  const { answer } = modelShown;
  if (!answer) return;
  if (!rule && !answer.families.includes(pickedRule)) return (pickedRule = "cell"), announce();
  showConstraints(description.rules, answer);
  const without = countWithout ? ` Without what is dropped, it has ${countInWords(countWithout)}.` : "";
  write("size", answer.refusal ? sentence(answer.refusal) : `${counted(answer.variables, "variable")} and ${counted(answer.constraints, "constraint")}.${without}`);
  const { rows = [], count = 0 } = answer;
  const name = rule ? `${rule.text}: ${rule.meaning.replace(/\.$/, "")}. It` : `“${answer.rule}”`;
  write("picked", answer.refusal ? "" : `${name} has ${counted(count, "row")}${rows.length < count ? `; here are the first ${rows.length}` : ""}.`);
  byId("rows").replaceChildren(...rows.map(([label, words]) => make("p", {}, make("b", {}, `${label}: `), words)));
});

export function startRules() {
  ruleText.addEventListener("input", () => edit({ rules: ruleText.value }, "rules"));
  for (const value of SWITCHES) {
    const box = make("input", { type: "checkbox", value, onchange: () => edit({ rules: box.checked ? rulesWith(value) : rulesWithout([value]) }) });
    byId("switches").append(make("label", {}, box, value));
  }
  const vary = async () => {
    const { base } = await clerk.ask({ job: "vary", work: timeline.now, variant: variantMenu.value }).finally(announce);
    edit({ base, dropped: [] });
  };
  variantMenu.addEventListener("change", guarded(vary));
  for (const id of ["formulation", "sums"]) byId(id).addEventListener("change", () => edit({ [id]: byId(id, HTMLSelectElement).value }));
}

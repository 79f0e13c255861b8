// The Rules tab: the variant, and the rules as text.

import { byId, fill, make, reveal, write } from "./dom.js";
import { clerk } from "./library.js";
import { rulesAfter, spellingOf } from "./lines.js";
import { act } from "./notice.js";
import { shown, showAll } from "./shown.js";
import { openTab } from "./tabs.js";
import { earlierWorks, edit, work } from "./work.js";

const VARIANTS = ["classic", "hyper", "diagonal", "jigsaw", "six", "latin"];
const SWITCHES = ["anti-knight", "anti-king", "non-consecutive", "disjoint-groups", "all-white-dots", "all-black-dots", "all-xv"];

const ruleText = byId("text", HTMLTextAreaElement);
const variantMenu = byId("variant", HTMLSelectElement);

/** @type {(rule: string) => void} */
export function selectLine(rule) {
  const lines = ruleText.value.split("\n");
  const at = lines.findIndex((line) => spellingOf(line) === rule);
  const start = lines.slice(0, at).reduce((length, line) => length + line.length + 1, 0);
  openTab("rules");
  ruleText.setSelectionRange(start, start + lines[at].length);
  ruleText.focus();
  reveal("text");
}

/**
 * A variant that this puzzle has had before comes back as it was, with its own regions.
 * @type {(variant: string) => Promise<void>}
 */
async function changeVariant(variant) {
  if (variant === work().base.variant) return;
  const earlier = earlierWorks().find(({ base }) => base.variant === variant);
  const { base } = earlier ?? (await clerk.ask({ job: "vary", work: work(), variant }).finally(showAll));
  edit({ base, dropped: [] });
}

export function showRules() {
  const { description } = shown.findings;
  if (ruleText.value !== work().rules) ruleText.value = work().rules;
  if (!description) return;
  write("mistake", description.mistake ?? "");
  ruleText.ariaInvalid = String(Boolean(description.mistake));
  const earlier = earlierWorks().flatMap(({ base }) => base.variant ?? []);
  fill("variant", [...new Set([...VARIANTS, ...earlier, description.variant])], (name) => make("option", {}, name));
  variantMenu.value = description.variant;
  const { rows, columns, cells, symbols, lowest } = description;
  // The other variants are for a square of the digits 1 to N.
  variantMenu.disabled = lowest !== 1 || rows !== columns || rows !== symbols.length || cells.length !== rows * columns;
  for (const box of byId("switches").querySelectorAll("input")) box.checked = description.lines.includes(box.value);
}

export function startRules() {
  ruleText.addEventListener("input", () => edit({ rules: ruleText.value }, "rules"));
  variantMenu.addEventListener("change", () => act(() => changeVariant(variantMenu.value)));
  for (const value of SWITCHES) {
    const box = make("input", { type: "checkbox", value });
    box.addEventListener("change", () => edit({ rules: rulesAfter(box.checked ? { add: value } : { remove: [value] }) }));
    byId("switches").append(make("label", {}, box, value));
  }
}

// Ties the parts together, and opens the first puzzle.

import { announce, startOver, study, suggestClues } from "./analysis.js";
import { byId, guarded, make, onClick, tell } from "./dom.js";
import { cluesWith, showPad } from "./editor.js";
import { DAMAGED, begin, openPuzzle, startFiles } from "./files.js";
import { cellOf, showFindings, shown } from "./findings.js";
import { analyst, clerk, helper } from "./library.js";
import { startTools } from "./marker.js";
import { rulesWithout, showModel, showRules, startRules } from "./rules.js";
import { edit, fragment, fromFragment, restore, timeline, travel } from "./work.js";

/** @type {{title: string, teaches: string, puzzle: object, view?: string}[]} */
const EXAMPLES = JSON.parse(byId("examples-data").textContent ?? "");
const titleField = byId("title", HTMLInputElement);
const tabs = [...byId("tabs").querySelectorAll("button")];
/** The work that the findings are about, less its title. */
let studied = "";

/** @type {(view: string, isAsked: boolean) => void} */
function setView(view, isAsked) {
  Object.assign(shown, { view, isViewAsked: isAsked });
  study();
  announce();
}

/** @type {(example: typeof EXAMPLES[0]) => Promise<void>} */
async function openExample({ title, puzzle, view = "candidates" }) {
  await openPuzzle(new Blob([JSON.stringify(puzzle)]), title);
  setView(view, false);
}

/** @type {(picked: HTMLElement) => void} */
function openTab(picked) {
  for (const tab of tabs) {
    [tab.ariaSelected, tab.tabIndex] = [String(tab === picked), tab === picked ? 0 : -1];
    byId(tab.getAttribute("aria-controls") ?? "").hidden = tab !== picked;
  }
  announce();
}

function followWork() {
  const { title, ...rest } = timeline.now;
  if (titleField.value !== title) titleField.value = title;
  byId("undo").ariaDisabled = String(!timeline.past.length);
  byId("redo").ariaDisabled = String(!timeline.future.length);
  byId("copied").hidden = true;
  for (const card of byId("gallery").querySelectorAll("button")) card.ariaCurrent = String(card.value === title);
  if (studied === JSON.stringify(rest)) return;
  studied = JSON.stringify(rest);
  if (shown.view === "solution" && !shown.isViewAsked) shown.view = "candidates";
  startOver();
}

function followFindings() {
  // What is dropped and then deleted must not stay dropped.
  const { description } = shown.findings;
  const isThere = (/** @type {string} */ name) => /^\w+$/.test(name) || description?.lines.includes(name);
  if (description && !description.mistake && !timeline.now.dropped.every(isThere)) {
    timeline.now = { ...timeline.now, dropped: timeline.now.dropped.filter(isThere) };
    return followWork();
  }
  showPad();
  showRules();
  showModel();
  showFindings();
}

function mend() {
  const { add = [], remove = [], remove_markings = [] } = shown.findings.repair ?? {};
  /** @type {[number, number][]} */
  const changes = [...add, ...remove.map((clue) => ({ ...clue, digit: 0 }))].map((clue) => [cellOf(clue), clue.digit]);
  edit({ clues: cluesWith(changes), rules: rulesWithout(remove_markings) });
  byId("board").focus();
}

/** @type {(hash: string) => Promise<void>} */
async function followLink(hash) {
  if (hash.length > 1 && hash !== fragment()) await guarded(async () => begin(await fromFragment(hash)), DAMAGED)();
  history.replaceState(timeline, "", fragment());
}

const systemTheme = matchMedia("(prefers-color-scheme: dark)");
const followSystemTheme = () => document.documentElement.classList.toggle("dark", systemTheme.matches);
const undo = () => travel(timeline.past, timeline.future);
const redo = () => travel(timeline.future, timeline.past);

followSystemTheme();
systemTheme.addEventListener("change", followSystemTheme);
startTools();
startRules();
startFiles();
for (const example of EXAMPLES) {
  const open = guarded(() => openExample(example).then(() => byId("desk").scrollIntoView({ block: "nearest" })));
  byId("gallery").append(make("button", { value: example.title, onclick: open }, make("b", {}, example.title), make("span", { className: "small" }, example.teaches)));
}
tabs.forEach((tab, at) => {
  tab.addEventListener("click", () => openTab(tab));
  tab.addEventListener("keydown", ({ key }) => {
    const next = tabs[(at + ({ ArrowRight: 1, ArrowLeft: tabs.length - 1 }[key] ?? NaN)) % tabs.length];
    if (next) openTab(next);
    next?.focus();
  });
});
addEventListener("workchange", followWork);
addEventListener("findings", followFindings);
addEventListener("hashchange", () => followLink(location.hash));
addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target === byId("pasted")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
});
byId("views").addEventListener("change", ({ target }) => setView(/** @type {HTMLInputElement} */ (target).value, true));
titleField.addEventListener("input", () => edit({ title: titleField.value }, "title"));
onClick("theme", () => document.documentElement.classList.toggle("dark"));
onClick("undo", undo);
onClick("redo", redo);
onClick("suggest", suggestClues);
onClick("mend", mend);
onClick("again", startOver);
onClick("stop", () => [helper, analyst, clerk].forEach((lane) => lane.cancel()));
onClick("dismiss", () => tell(""));
openTab(tabs[0]);

const linkedTo = location.hash;
if (!(await restore())) await openExample(EXAMPLES[0]);
await followLink(linkedTo);

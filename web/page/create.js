// New puzzles: empty or generated.

import { byId, chosenIn, fill, make } from "./dom.js";
import { clerk, helper } from "./library.js";
import { act, onClick } from "./notice.js";
import { shown } from "./shown.js";
import { begin } from "./work.js";

const LATIN_SIZES = [4, 5, 6, 7, 8, 9];

/** @type {Record<string, number[]>} */
const SIZES = {
  classic: [4, 6, 9, 16],
  killer: [4, 6, 9],
  hyper: [9],
  diagonal: [9],
  jigsaw: [9],
  samurai: [9],
  latin: LATIN_SIZES,
  kenken: LATIN_SIZES,
  futoshiki: LATIN_SIZES,
  towers: LATIN_SIZES,
};

const MARKINGS = [
  "cage", "thermo", "arrow", "whispers", "renban", "palindrome", "white-dot", "black-dot", "x", "v",
  "inequality", "quadruple", "sandwich", "little-killer", "skyscraper",
];

const ANY_GRADE = "any";
const FIRST_SIZE = "9";

/** The recipe that the menu of grades is for. */
let graded = "";

function recipe() {
  const ticked = [...byId("new-markings").querySelectorAll("input")].filter((box) => box.checked);
  return { variant: chosenIn("new-variant"), size: Number(chosenIn("new-size")), markings: ticked.map((box) => box.value).join(",") };
}

/**
 * The choice stays if it can.
 * @type {(id: string, choices: string[], wanted?: string) => void}
 */
function offer(id, choices, wanted = chosenIn(id)) {
  fill(id, choices, (choice) => make("option", {}, choice));
  byId(id, HTMLSelectElement).value = choices.includes(wanted) ? wanted : choices[0];
}

/** A small grid has no hard puzzles. */
async function offerGrades() {
  const asked = JSON.stringify(recipe());
  if (asked === graded) return;
  graded = asked;
  // If the recipe is refused, Generate will say why.
  const grades = await clerk.ask({ job: "grades", ...recipe() }).catch(() => []);
  if (asked === graded) offer("difficulty", [...grades, ANY_GRADE]);
}

async function generate() {
  const { variant, size, markings } = recipe();
  const grade = chosenIn("difficulty") || ANY_GRADE;
  const seed = Math.floor(Math.random() * 2 ** 32);
  const request = { job: "generate", variant, size, markings, seed, difficulty: grade === ANY_GRADE ? null : grade };
  const parts = await helper.ask(request, "Generating");
  const facts = [variant, markings, request.difficulty, `seed ${seed}`].filter(Boolean);
  begin({ ...parts, title: `Generated: ${facts.join(", ")}` });
}

export function showRecipe() {
  if (shown.tab !== "files") return;
  offer("new-size", SIZES[chosenIn("new-variant")].map(String), chosenIn("new-size") || FIRST_SIZE);
  offerGrades();
}

export function startCreating() {
  offer("new-variant", Object.keys(SIZES));
  fill("new-markings", MARKINGS, (value) => make("label", {}, make("input", { type: "checkbox", value }), value));
  byId("recipe").addEventListener("change", () => act(showRecipe));
  onClick("blank", async () => begin(await clerk.ask({ job: "blank", ...recipe() })));
  onClick("generate", generate);
}

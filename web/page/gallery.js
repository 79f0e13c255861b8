// The examples.

import { byId, fill, make } from "./dom.js";
import { act } from "./notice.js";
import { openPuzzle } from "./open.js";
import { setView } from "./views.js";
import { work } from "./work.js";

/** @typedef {{title: string, teaches: string, puzzle: object | string, view?: string}} Example */

/** @type {Example[]} */
const EXAMPLES = JSON.parse(byId("examples-data").textContent ?? "");
const SHOWN_AT_FIRST = 12;

/** @type {(example: Example) => Promise<void>} */
async function openExample({ title, puzzle, view }) {
  await openPuzzle(new Blob([typeof puzzle === "string" ? puzzle : JSON.stringify(puzzle)]), title);
  if (view) setView(view, false);
}

/** A first visit shows what the page does. */
export const openFirstExample = () => openExample({ ...EXAMPLES[0], view: "solution" });

/** @type {(example: Example) => HTMLElement} */
function tileFor(example) {
  const tile = make("button", { className: "tile", value: example.title, onclick: () => act(() => openExample(example)) });
  tile.append(make("b", {}, example.title), make("span", { className: "small" }, example.teaches));
  return tile;
}

export function showGallery() {
  fill("gallery", EXAMPLES.slice(0, SHOWN_AT_FIRST), tileFor);
  fill("more-gallery", EXAMPLES.slice(SHOWN_AT_FIRST), tileFor);
  for (const tile of byId("examples").querySelectorAll("button")) tile.ariaCurrent = String(tile.value === work().title);
}

// The title, Undo and Redo.

import { byId } from "./dom.js";
import { onClick } from "./notice.js";
import { canRedo, canUndo, edit, redo, undo, work } from "./work.js";

const titleField = byId("title", HTMLInputElement);

export function showHeader() {
  const { title } = work();
  if (titleField.value !== title) titleField.value = title;
  document.title = title ? `${title} – bincube workbench` : "bincube workbench";
  byId("undo").ariaDisabled = String(!canUndo());
  byId("redo").ariaDisabled = String(!canRedo());
}

export function startHeader() {
  titleField.addEventListener("input", () => edit({ title: titleField.value }, "title"));
  onClick("undo", undo);
  onClick("redo", redo);
}

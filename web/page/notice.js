// What the page has to say about the last action. It stays until the next one.

import { Cancelled, byId, write } from "./dom.js";
import { messageOf, sentence } from "./words.js";

/** @type {(message: string) => void} */
export function tell(message) {
  byId("notice").hidden = !message;
  write("message", message);
}

/**
 * Does what the person asked for, and tells of its failure after the words `start`.
 * @type {(action: () => unknown, start?: string) => Promise<void>}
 */
export async function act(action, start = "") {
  tell("");
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Cancelled)) tell(sentence(start + messageOf(error)));
  }
}

/**
 * A click is ignored while the last one is still at work.
 * @type {(id: string, action: () => unknown) => void}
 */
export function onClick(id, action) {
  const button = byId(id);
  button.addEventListener("click", async () => {
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    await act(action);
    button.ariaBusy = null;
  });
}

// Puzzles that come from outside: pasted, dropped, picked or linked to.

import { byId, isForField } from "./dom.js";
import { markModel } from "./feedback.js";
import { isReading } from "./lesson.js";
import { clerk } from "./library.js";
import { checked, fromFragment } from "./link.js";
import { act, onClick, tell } from "./notice.js";
import { sentence } from "./words.js";
import { begin } from "./work.js";

const MOST_BYTES = 16 << 20;
const UNREAD = "nothing has changed, since that can't be read: ";
const DAMAGED = "nothing has changed, since that link is damaged: ";

/** @type {(value: unknown) => Promise<void>} */
export const openWork = async (value) => begin(await checked(value));

/** @type {(fragment: string) => Promise<void>} */
export const openLink = (fragment) => act(async () => begin(await fromFragment(fragment)), DAMAGED);

/** @type {(content: Blob) => Promise<Uint8Array>} */
async function bytesOf(content) {
  if (content.size > MOST_BYTES) throw new Error(`the workbench reads at most ${MOST_BYTES >> 20} MB`);
  return new Uint8Array(await content.arrayBuffer());
}

/** For a text that doesn't name its game. */
const chosenVariant = () => byId("read-as", HTMLSelectElement).value || undefined;

/** @type {(content: Blob, title: string, variant?: string) => Promise<void>} */
export async function openPuzzle(content, title, variant) {
  const { parts, id, notes } = await clerk.ask({ job: "read", variant }, "Reading", await bytesOf(content));
  begin({ ...parts, title: id ?? title });
  tell(notes.map(sentence).join(" "));
}

/** @type {(text: string) => Promise<void>} */
function openText(text) {
  const fragment = text.trim().match(/^\S*(#v\d+=\S*)$/)?.[1];
  return fragment ? openLink(fragment) : act(() => openPuzzle(new Blob([text]), "", chosenVariant()), UNREAD);
}

/** @type {(file: File) => Promise<void>} */
function openFile(file) {
  const isModel = /\.(lp|mps)$/i.test(file.name);
  return isModel ? markFile(file) : act(() => openPuzzle(file, file.name, chosenVariant()), UNREAD);
}

/** @type {(file: File) => Promise<void>} */
const markFile = (file) => act(async () => markModel(new TextDecoder().decode(await bytesOf(file))), "the model was not marked: ");

/** @type {(id: string, use: (file: File) => Promise<void>) => void} */
function onPick(id, use) {
  const picker = byId(id, HTMLInputElement);
  picker.addEventListener("change", async () => {
    if (picker.files?.length) await use(picker.files[0]);
    picker.value = "";
  });
}

export function startOpening() {
  onPick("file", openFile);
  onPick("model-file", markFile);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    if (!isReading()) openFile(event.dataTransfer.files[0]);
  });
  addEventListener("paste", (event) => {
    if (!isForField(event) && !isReading()) openText(event.clipboardData?.getData("text") ?? "");
  });
  onClick("read", () => openText(byId("pasted", HTMLTextAreaElement).value));
}

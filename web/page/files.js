// Puzzles in, and files and links out.

import { byId, guarded, onClick, make, sentence, tell } from "./dom.js";
import { shown } from "./findings.js";
import { clerk, helper } from "./library.js";
import { FRESH, edit, fragment, fromFragment, timeline } from "./work.js";

const MOST_BYTES = 16 << 20;
const UNREAD = "nothing has changed, since that can't be read: ";
export const DAMAGED = "nothing has changed, since that link is damaged: ";

/** @type {(id: string) => string} */
const chosenIn = (id) => byId(id, HTMLSelectElement).value;

/**
 * Another puzzle, whose solution nobody has asked for yet.
 * @type {(work: Partial<import("./work.js").Work>) => void}
 */
export function begin(work) {
  shown.isViewAsked = false;
  tell("");
  edit({ ...FRESH, ...work });
}

/** @type {(content: Blob, title: string) => Promise<void>} */
export async function openPuzzle(content, title) {
  if (content.size > MOST_BYTES) throw new Error(`the workbench reads at most ${MOST_BYTES >> 20} MB`);
  const { parts, id, notes } = await clerk.ask({ job: "read" }, "Reading", new Uint8Array(await content.arrayBuffer()));
  begin({ ...parts, title: id ?? title });
  tell(notes.map(sentence).join(" "));
}

/** @type {(text: string) => Promise<void>} */
function openText(text) {
  const hash = text.trim().match(/^\S*(#v\d+=\S*)$/)?.[1];
  return guarded(async () => (hash ? begin(await fromFragment(hash)) : openPuzzle(new Blob([text]), "")), hash ? DAMAGED : UNREAD)();
}

/** @type {(file: File | undefined) => Promise<void>} */
const openFile = (file) => guarded(() => file && openPuzzle(file, file.name), UNREAD)();

/** @type {(job: string) => Promise<void>} */
async function makePuzzle(job) {
  const [[size, variant], difficulty] = [chosenIn("shape").split(" "), chosenIn("difficulty")];
  const request = { job, size: Number(size), variant, difficulty, seed: Math.floor(Math.random() * 2 ** 32) };
  helper.cancel();
  begin({ ...(await helper.ask(request, "Generating")), title: job === "generate" ? `Generated: ${difficulty}, seed ${request.seed}` : "" });
}

/** @type {(request: import("./library.js").Request, doing?: string) => Promise<string>} */
const written = (request, doing = "Writing") => helper.ask({ ...request, work: timeline.now }, doing);

const lessonPage = () => written({ job: "lesson", title: timeline.now.title || "The binary cube" }, "Preparing the lesson");

/** @type {(name: string, text: string) => void} */
function saveFile(name, text) {
  make("a", { download: name, href: URL.createObjectURL(new Blob([text], { type: "application/octet-stream" })) }).click();
}

/**
 * It is shown too, since a browser may refuse the clipboard.
 * @type {(link: string) => Promise<void>}
 */
async function copyLink(link) {
  const field = Object.assign(byId("copied", HTMLInputElement), { value: link.trim(), hidden: false });
  field.select();
  const isCopied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  tell(isCopied ? "The link is copied." : "The link is selected: copy it with Ctrl+C.");
}

async function openLesson() {
  const url = URL.createObjectURL(new Blob([await lessonPage()], { type: "text/html" }));
  // A new frame each time, or the browser's Back would step through old lessons.
  byId("page").replaceWith(make("iframe", { id: "page", title: "The lesson", src: url }));
  byId("reader", HTMLDialogElement).showModal();
}

export function startFiles() {
  const picker = byId("file", HTMLInputElement);
  picker.addEventListener("change", () => openFile(picker.files?.[0]).then(() => (picker.value = "")));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => event.dataTransfer?.files.length && (event.preventDefault(), openFile(event.dataTransfer.files[0])));
  addEventListener("paste", ({ target, clipboardData }) => {
    if (!(target instanceof Element && target.matches("textarea, input:not([type])"))) openText(clipboardData?.getData("text") ?? "");
  });
  onClick("read", () => openText(byId("pasted", HTMLTextAreaElement).value));
  for (const job of ["blank", "generate"]) onClick(job, () => makePuzzle(job));
  onClick("lesson", openLesson);
  onClick("save-lesson", async () => saveFile("lesson.html", await lessonPage()));
  onClick("save-lp", async () => saveFile("sudoku.lp", await written({ job: "lp" })));
  for (const format of ["svg", "json"]) onClick(`save-${format}`, async () => saveFile(`sudoku.${format}`, await written({ job: "write", format })));
  onClick("save-starter", async () => {
    const language = chosenIn("language");
    saveFile(language === "mathprog" ? "sudoku.mod" : "sudoku.py", await written({ job: "starter", language }));
  });
  onClick("copy-link", async () => copyLink(await written({ job: "write", format: "link" })));
  onClick("copy-state", () => copyLink(location.href.split("#")[0] + fragment()));
}

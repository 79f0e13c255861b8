// Files and links that go out.

import { byId, chosenIn, make, reveal } from "./dom.js";
import { lessonPage } from "./lesson.js";
import { helper } from "./library.js";
import { toFragment } from "./link.js";
import { onClick, tell } from "./notice.js";
import { work } from "./work.js";

const LONGEST_NAME = 60;

/** @type {(request: import("./library.js").Request) => Promise<string>} */
const written = (request) => helper.ask({ ...request, work: work() }, "Writing");

/**
 * The file is named after the work's title.
 * @type {(ending: string, text: string) => void}
 */
function saveFile(ending, text) {
  const words = work().title.toLowerCase().match(/[\p{L}\p{M}\p{Nd}]+/gu) ?? ["sudoku"];
  const name = [...words.join("-")].slice(0, LONGEST_NAME).join("");
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { download: `${name}.${ending}`, href }).click();
}

async function saveStarter() {
  const language = chosenIn("language");
  saveFile(language === "mathprog" ? "mod" : "py", await written({ job: "starter", language }));
}

/**
 * It is shown too, since a browser may refuse the clipboard.
 * @type {(link: string) => Promise<void>}
 */
async function copyLink(link) {
  const field = byId("copied", HTMLInputElement);
  field.value = link.trim();
  field.hidden = false;
  field.select();
  reveal("copied");
  try {
    await navigator.clipboard.writeText(field.value);
    tell("The link is copied.");
  } catch {
    tell("The link is selected: copy it with Ctrl+C.");
  }
}

export function startSaving() {
  onClick("save-lp", async () => saveFile("lp", await written({ job: "lp" })));
  onClick("save-svg", async () => saveFile("svg", await written({ job: "write", format: "svg" })));
  onClick("save-json", async () => saveFile("json", await written({ job: "write", format: "json" })));
  onClick("save-lesson", async () => saveFile("html", await lessonPage()));
  onClick("save-starter", saveStarter);
  onClick("copy-link", async () => copyLink(await written({ job: "write", format: "link" })));
  onClick("copy-state", () => copyLink(location.href.split("#")[0] + toFragment(work())));
  addEventListener("workchange", () => (byId("copied").hidden = true));
}

// The list of recent works.

import { byId, fill, make } from "./dom.js";
import { act } from "./notice.js";
import { openWork } from "./open.js";
import { shown } from "./shown.js";
import { forget, recentWorks } from "./store.js";
import { counted, quoted } from "./words.js";

/** @type {(kept: import("./store.js").Kept) => HTMLElement} */
function entryFor({ key, edited, work }) {
  const title = work.title || "Untitled";
  const facts = [
    counted(work.clues.filter(Boolean).length, "clue"),
    counted(work.rules.split("\n").filter((line) => line.trim()).length, "rule"),
    new Date(edited).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
  ];
  const remove = () => {
    if (confirm(`Forget ${quoted(title)}? That can't be undone.`)) forget(key);
    showRecent();
  };
  const open = make("button", { className: "tile", value: title, onclick: () => act(() => openWork(work), "that work can't be read: ") });
  open.append(make("b", {}, title), make("span", { className: "small" }, facts.join(" · ")));
  return make("li", {}, open, make("button", { ariaLabel: `Forget ${title}`, onclick: remove }, "×"));
}

export function showRecent() {
  if (shown.tab !== "files") return;
  const recent = recentWorks();
  byId("no-recent").hidden = recent.length > 0;
  fill("recent", recent, entryFor);
}

// The lesson, shown over the workbench. It has its own entry in the history, so Back closes it.

import { byId, make } from "./dom.js";
import { helper } from "./library.js";
import { act, onClick } from "./notice.js";
import { isDark, switchTheme } from "./theme.js";
import { work } from "./work.js";

const reader = byId("reader", HTMLDialogElement);

export const isReading = () => reader.open;

/** @type {() => Promise<string>} */
export function lessonPage() {
  return helper.ask({ job: "lesson", work: work(), title: work().title || "The binary cube" }, "Preparing the lesson");
}

/**
 * Makes the lesson behave as a part of this page.
 * @type {(lesson: Document) => void}
 */
function adopt(lesson) {
  if (lesson.documentElement.classList.contains("dark") !== isDark()) lesson.getElementById("theme")?.click();
  lesson.getElementById("theme")?.addEventListener("click", switchTheme);
  lesson.addEventListener("keydown", ({ key }) => key === "Escape" && reader.close());
  for (const link of lesson.querySelectorAll("a[href^='#']")) {
    // Following it would add to the history, and Back would no longer close the lesson.
    link.addEventListener("click", (event) => {
      event.preventDefault();
      lesson.getElementById(link.getAttribute("href")?.slice(1) ?? "")?.scrollIntoView();
    });
  }
}

async function openLesson() {
  const frame = make("iframe", { title: "The lesson", srcdoc: await lessonPage() });
  if (isReading()) return;
  frame.addEventListener("load", () => {
    if (frame.contentDocument) adopt(frame.contentDocument);
    frame.classList.add("is-ready");
    frame.focus();
  });
  if (!history.state?.isReading) history.pushState({ ...history.state, isReading: true }, "");
  reader.append(frame);
  reader.showModal();
}

/** After Back, Forward or a reload. */
export function followHistory() {
  if (!history.state?.isReading) reader.close();
  else if (!isReading()) act(openLesson);
}

export function startLesson() {
  onClick("lesson", openLesson);
  addEventListener("popstate", followHistory);
  reader.addEventListener("close", () => {
    reader.querySelector("iframe")?.remove();
    if (history.state?.isReading) history.back();
  });
}

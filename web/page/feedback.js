// Marks a student's own model of the present puzzle.

import { find } from "./analysis.js";
import { byId, fill, make } from "./dom.js";
import { shown } from "./shown.js";
import { openTab } from "./tabs.js";
import { sentence } from "./words.js";

/** @type {(model: string) => Promise<void>} */
export async function markModel(model) {
  // What was said of an earlier file must not pass for this one's.
  shown.findings.feedback = undefined;
  openTab("files");
  await find("feedback", "Marking the model", { job: "mark", model });
  byId("feedback").scrollIntoView({ block: "start" });
}

/** @type {(finding: import("./answers.js").Feedback["findings"][0]) => HTMLElement} */
function findingFor({ text, caption, svg }) {
  const item = make("li", {}, sentence(text));
  if (svg) item.append(make("img", { alt: caption ?? "", src: `data:image/svg+xml,${encodeURIComponent(svg)}` }));
  return item;
}

/** @type {(feedback: import("./answers.js").Feedback) => HTMLElement} */
function reportFor({ headline, findings, reason, note, comparison }) {
  const remarks = [reason, note, comparison].flatMap((text) => (text && !headline.includes(text) ? make("p", {}, sentence(text)) : []));
  return make("div", { className: "finding" }, make("b", {}, sentence(headline)), make("ul", {}, ...findings.map(findingFor)), ...remarks);
}

export function showFeedback() {
  const { feedback } = shown.findings;
  byId("feedback").dataset.result = feedback?.result ?? "";
  fill("feedback", feedback ? [feedback] : [], reportFor);
}

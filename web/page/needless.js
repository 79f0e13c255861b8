// The clues and markings that a unique puzzle can do without.

import { listed } from "./advice.js";
import { find } from "./analysis.js";
import { cluesWith } from "./clues.js";
import { byId, reveal, write } from "./dom.js";
import { rulesAfter } from "./lines.js";
import { onClick } from "./notice.js";
import { shown } from "./shown.js";
import { sentence } from "./words.js";
import { edit } from "./work.js";

/** @type {(redundancy: import("./answers.js").Redundancy) => string} */
function redundancyInWords({ verdict, each, together, has_fixed_markings, complete, reason }) {
  if (verdict !== "unique") return sentence(reason ?? "only a puzzle with one solution has anything needless");
  const [alone, atOnce] = [each, together].map(({ clues, markings }) => listed(clues, markings));
  const sentences = [];
  if (atOnce) sentences.push(`These can go together, and are lit in the grid: ${atOnce}.`);
  if (alone && alone !== atOnce) sentences.push(`Any one of these can go by itself: ${alone}.`);
  if (!complete) sentences.push("Whether anything else is needless is undecided.");
  else if (!alone) sentences.push("Nothing is needless.");
  if (has_fixed_markings) sentences.push("The rules that come with the variant or the genre were not tried.");
  return sentences.join("\n");
}

async function findNeedless() {
  await find("redundancy", "Looking for what is needless", { job: "redundant" });
  reveal("needless");
}

function removeNeedless() {
  const { clues = [], markings } = shown.findings.redundancy?.together ?? {};
  edit({ clues: cluesWith([], clues), rules: rulesAfter({ remove: markings }) });
}

export function showNeedless() {
  const { redundancy } = shown.findings;
  write("needless", redundancy ? redundancyInWords(redundancy) : "");
  byId("trim").hidden = !redundancy?.together.clues.length && !redundancy?.together.markings.length;
}

export function startNeedless() {
  onClick("find-needless", findNeedless);
  onClick("trim", removeNeedless);
}

// Ties the parts together, and opens the first puzzle.

import { showAdvice, startAdvice } from "./advice.js";
import { startOver } from "./analysis.js";
import { board, revealBoard, showDrawing } from "./board.js";
import { showPad } from "./clues.js";
import { showRecipe, startCreating } from "./create.js";
import { showFeedback } from "./feedback.js";
import { showFindings, startFindings } from "./findings.js";
import { openFirstExample, showGallery } from "./gallery.js";
import { showHeader, startHeader } from "./header.js";
import { startKeys } from "./keys.js";
import { followHistory, startLesson } from "./lesson.js";
import { toFragment } from "./link.js";
import { showMarker, startMarker, takeTool } from "./marker.js";
import { showDropped, showModel, startModel } from "./model.js";
import { showNeedless, startNeedless } from "./needless.js";
import { onClick, tell } from "./notice.js";
import { openLink, openWork, startOpening } from "./open.js";
import { showOverlay } from "./overlay.js";
import { startPointer } from "./pointer.js";
import { showRecent } from "./recent.js";
import { showRules, startRules } from "./rules.js";
import { startSaving } from "./save.js";
import { restoreSession, saveSession } from "./session.js";
import { shown, showAll } from "./shown.js";
import { isSame, migrate, recentWorks } from "./store.js";
import { showTabs, startTabs } from "./tabs.js";
import { startTheme } from "./theme.js";
import { pictureInView, showView, startViews } from "./views.js";
import { puzzleNumber, work } from "./work.js";

let followed = { work: work(), puzzle: puzzleNumber() };

function showPage() {
  showHeader();
  showTabs();
  showGallery();
  showRules();
  showModel();
  showDropped();
  showRecent();
  showFindings();
  showAdvice();
  showNeedless();
  showFeedback();
  showRecipe();
  saveSession();
  if (!shown.drawn) return;
  const { svg, legend } = shown.drawn.description.drawing;
  showDrawing({ svg: pictureInView() ?? svg, legend });
  showOverlay();
  showView();
  showPad();
  showMarker();
}

function followWork() {
  const before = followed;
  followed = { work: work(), puzzle: puzzleNumber() };
  const isNewPuzzle = followed.puzzle !== before.puzzle;
  /** @type {(fields: (keyof import("./work.js").Work)[]) => boolean} */
  const changed = (fields) => isNewPuzzle || fields.some((field) => !isSame(work()[field], before.work[field]));
  // Nobody has asked to see this puzzle's solution.
  if (isNewPuzzle || (!shown.isViewAsked && changed(["base", "clues", "rules"]))) {
    shown.view = "clues";
    shown.isViewAsked = false;
  }
  if (changed(["base", "clues", "rules", "dropped", "formulation", "sums"])) startOver(isNewPuzzle ? undefined : before.work);
  if (isNewPuzzle) {
    board.cursor = 0;
    takeTool("");
    revealBoard();
  }
  showAll();
}

/** @type {(fragment: string) => Promise<void>} */
async function followLink(fragment) {
  if (fragment.length > 1 && fragment !== toFragment(work())) await openLink(fragment);
  showAll();
}

async function openFirstWork() {
  const linkedTo = location.hash;
  const isRestored = await restoreSession().catch(() => false);
  if (!isRestored) await openWork(recentWorks()[0]?.work).catch(openFirstExample);
  await followLink(linkedTo);
  followHistory();
}

migrate();
startTheme();
startHeader();
startTabs();
startViews();
startKeys();
startPointer();
startMarker();
startFindings();
startAdvice();
startNeedless();
startRules();
startModel();
startOpening();
startCreating();
startSaving();
startLesson();
onClick("dismiss", () => tell(""));
addEventListener("workchange", followWork);
addEventListener("show", showPage);
addEventListener("storage", showRecent);
addEventListener("hashchange", () => followLink(location.hash));
await openFirstWork();

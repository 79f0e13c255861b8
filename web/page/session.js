// What a reload brings back: the steps, the view and the tab. The browser keeps them with its entry in the history.

import { checked, toFragment } from "./link.js";
import { shown, showAll } from "./shown.js";
import { attempt } from "./store.js";
import { moveTo, timeline, work } from "./work.js";

/** Version 1 had no number. Its work comes back through the address. */
const VERSION = 2;

let lastSaved = /** @type {unknown[]} */ ([]);

export function saveSession() {
  const { view, isViewAsked, tab } = shown;
  // Browsers ration these calls.
  const now = [work(), view, isViewAsked, tab];
  const isNew = now.some((part, at) => part !== lastSaved[at]) || !history.state;
  if (!isNew || timeline.at < 0) return;
  lastSaved = now;
  const state = { ...history.state, version: VERSION, timeline, screen: { view, isViewAsked, tab } };
  attempt(() => history.replaceState(state, "", toFragment(work())));
}

/**
 * Returns whether there was one.
 * @type {() => Promise<boolean>}
 */
export async function restoreSession() {
  if (history.state?.version !== VERSION) return false;
  const { screen } = history.state;
  const { steps, at, kept } = history.state.timeline;
  await checked(steps[at].work);
  timeline.kept = kept;
  moveTo(steps, at);
  Object.assign(shown, screen);
  showAll();
  return true;
}

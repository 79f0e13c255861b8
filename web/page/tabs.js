// The tabs beside the grid.

import { byId } from "./dom.js";
import { shown, showAll } from "./shown.js";

const tabs = [...byId("tabs").querySelectorAll("button")];

/** @type {(panel: string) => void} */
export function openTab(panel) {
  shown.tab = panel;
  showAll();
}

export function showTabs() {
  for (const tab of tabs) {
    const isOpen = tab.value === shown.tab;
    tab.ariaSelected = String(isOpen);
    tab.tabIndex = isOpen ? 0 : -1;
    byId(tab.value).hidden = !isOpen;
  }
}

export function startTabs() {
  tabs.forEach((tab, at) => {
    tab.addEventListener("click", () => {
      openTab(tab.value);
      // On a phone the panel may start below the screen.
      if (tab.getBoundingClientRect().top > innerHeight * 0.7) tab.scrollIntoView({ block: "center" });
    });
    tab.addEventListener("keydown", (event) => {
      const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const next = tabs[(at + step + tabs.length) % tabs.length];
      openTab(next.value);
      next.focus();
    });
  });
}

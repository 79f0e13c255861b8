// Light or dark: as the person last chose, or else as the system is.

import { onClick } from "./notice.js";
import { keepTheme, keptTheme } from "./store.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const { classList } = document.documentElement;

export const isDark = () => classList.contains("dark");

export function switchTheme() {
  classList.toggle("dark");
  keepTheme(isDark() ? "dark" : "light");
}

function applyTheme() {
  const theme = keptTheme();
  classList.toggle("dark", theme ? theme === "dark" : system.matches);
}

export function startTheme() {
  applyTheme();
  system.addEventListener("change", applyTheme);
  onClick("theme", switchTheme);
}

// Theme and text size, which pane a narrow screen shows, and room for a phone's keyboard.

import { part } from "./dom.js";
import { forSite } from "./memory.js";

const THEME = "mudserv.theme";
const TEXT_SIZE = "mudserv.textSize";
const root = document.documentElement;

/** @param {string} theme */
function setTheme(theme) {
  root.dataset.theme = theme;
  part("theme").ariaPressed = String(theme === "light");
}

function chooseTheme() {
  const light = matchMedia("(prefers-color-scheme: light)");
  const follow = () => setTheme(forSite[THEME] ?? (light.matches ? "light" : "dark"));
  light.addEventListener("change", follow);
  follow();
  part("theme").addEventListener("click", () => {
    forSite[THEME] = root.dataset.theme === "light" ? "dark" : "light";
    follow();
  });
}

function chooseTextSize() {
  let percent = Number(forSite[TEXT_SIZE]) || 100;
  const apply = () => root.style.setProperty("--text-size", String(percent / 100));
  apply();
  for (const [id, step] of Object.entries({ smaller: -10, larger: 10 })) {
    part(id).addEventListener("click", () => {
      percent = Math.max(70, Math.min(200, percent + step));
      forSite[TEXT_SIZE] = String(percent);
      apply();
    });
  }
}

function choosePane() {
  const toggles = [...part("panes").querySelectorAll("button")];
  for (const toggle of toggles) {
    toggle.addEventListener("click", () => {
      const pane = toggle.ariaPressed === "true" ? "" : toggle.value;
      part("game").dataset.pane = pane;
      for (const each of toggles) each.ariaPressed = String(each.value === pane);
    });
  }
}

/** Safari lays its keyboard over the page, and only the visual viewport shrinks. */
function stayAboveKeyboard() {
  const viewport = visualViewport;
  if (!viewport) return;
  const fit = () => {
    const height = viewport.height * viewport.scale;
    root.style.setProperty("--height", `${height}px`);
    root.classList.toggle("cramped", height < 540);
    if (viewport.scale === 1) scrollTo(0, 0);
  };
  viewport.addEventListener("resize", fit);
  fit();
}

export function followAppearance() {
  chooseTheme();
  chooseTextSize();
  choosePane();
  stayAboveKeyboard();
}

// The time spent on a game. It runs while the game is on show and not yet won, whether or not it is hidden.

import { fill, h } from "../dom.js";
import { t } from "../language.js";

const SAVE_SECONDS = 5;

export function timeText(seconds) {
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60].slice(seconds < 3600 ? 1 : 0);
  return parts.map((part, n) => String(part).padStart(n ? 2 : 1, "0")).join(":");
}

/** It stops for good once `view` has left the page. */
export function timer(history, view) {
  const element = h("span", { class: "timer", role: "timer", "aria-label": t("figure.time") });
  const show = () => fill(element, history.seconds !== null && timeText(history.seconds));
  const ticking = setInterval(() => {
    const runs = view.isConnected && !document.hidden && !history.record.won;
    if (runs) history.unsavedSeconds += 1;
    if (history.unsavedSeconds >= (runs ? SAVE_SECONDS : 1)) history.saveTime();
    if (!view.isConnected) clearInterval(ticking);
    show();
  }, 1000);
  globalThis.onpagehide = () => history.unsavedSeconds && history.saveTime();
  show();
  return element;
}

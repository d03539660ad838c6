// Small controls that the views share.

import { Failure } from "./backend.js";
import { h, svg } from "./dom.js";
import { rendered, t } from "./language.js";
import { GAMES, GRADES } from "./rules/games.js";

const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6.5a6 5.5 0 0 1 12 0C18 12 15 13 15 15z",
  check: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 .9-1 1.7M12 16.8v.2",
  play: "M7 4v16l13-8z",
  pause: "M8 5v14M16 5v14",
  previous: "m15 5-7 7 7 7",
  next: "m9 5 7 7-7 7",
  close: "m6 6 12 12M18 6 6 18",
  done: "m5 13 4.5 4.5L19 7",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  gap: "M5 9V5h4M15 5h4v4M19 15v4h-4M9 19H5v-4",
  insert: "M12 5v14M5 12h14",
  remove: "M5 12h14",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  clear: "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14",
  pencil: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  book: "M12 7C10 5 7 5 3 5v13c4 0 7 0 9 2 2-2 5-2 9-2V5c-4 0-7 0-9 2v13",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  theme: "M20 14A8.5 8.5 0 1 1 10 4a7 7 0 0 0 10 10z",
};

export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));

export const button = (key, onclick, kind = "", values = {}) =>
  h("button", { class: `button ${kind}`, type: "button", "data-key": key, onclick }, t(key, values));

export const link = (key, href, kind = "", values = {}) =>
  h("a", { class: `button ${kind}`, "data-key": key, href }, t(key, values));

/** A tool that cannot be used keeps its place in the order of tabbing, so that the focus is never lost. */
export function tool(name, key, action, enabled = true, label = t(key)) {
  const attributes = { class: "tool", type: "button", "data-key": key, "aria-disabled": !enabled };
  return h("button", { ...attributes, onclick: () => enabled && action() }, icon(name), label);
}

export function checkbox(key, label, checked, onChange) {
  const box = h("input", { type: "checkbox", "data-key": key, checked, onchange: () => onChange(box.checked) });
  return h("label", { class: "check" }, box, label);
}

export const gradeBars = (grade) =>
  h("span", { class: "bars", "aria-hidden": true }, GRADES.map((_, n) => h("i", { class: n <= GRADES.indexOf(grade) && "on" })));

export const gradeText = (grade, byLuck) => (byLuck ? t("byLuck", { grade: t(`grade.${grade}`) }) : t(`grade.${grade}`));

export const gradeBadge = (grade, byLuck) => h("span", { class: "grade" }, gradeBars(grade), gradeText(grade, byLuck));

export function tabs(label, choices, chosen, hrefOf, textOf) {
  const tab = (each) => h("a", { href: hrefOf(each), "aria-current": each === chosen && "page" }, textOf(each));
  return h("nav", { class: "tabs", "aria-label": label }, choices.map(tab));
}

export const gameTabs = (chosen, hrefOf) => tabs(t("games"), GAMES, chosen, hrefOf, (game) => t(`game.${game}`));

export const notice = (title, text, ...actions) =>
  h("section", { class: "sheet notice" }, h("h1", {}, title), h("p", {}, text), h("div", { class: "actions" }, actions));

/** A failure in words. Anything else is a fault of the page, and goes on to the console. */
export function failureText(error) {
  if (!(error instanceof Failure)) throw error;
  const { message, error: english } = error.refusal;
  return [t(error.key), english && h("span", { class: "detail", lang: !message && "en" }, message ? rendered(message) : english)];
}

const home = () => link("toToday", "#/", "primary");

export const notFound = () => notice(t("missing.title"), t("missing.text"), home());
export const needsServer = () => notice(t("missing.serverTitle"), t("missing.serverText"), home());
export const failed = (error, ...actions) => notice(t("missing.failed"), failureText(error), ...actions, home());

export const credit = () => h("p", { class: "muted" }, t("brief.author"));

// The top of every view: the title, the menu, and the switches of language and theme.

import { config } from "./backend.js";
import { h } from "./dom.js";
import { ROUTES } from "./routes.js";
import { store, stored } from "./storage.js";
import { LANGUAGES, language, t } from "./language.js";
import { icon } from "./widgets.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (systemIsDark.matches ? "dark" : "light");

export function applyTheme() {
  document.documentElement.dataset.theme = stored().settings.theme ?? systemTheme();
}
systemIsDark.addEventListener("change", applyTheme);

/** Switching back to the system's theme means following the system again. */
function switchTheme() {
  const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  store(({ settings }) => (settings.theme = theme === systemTheme() ? null : theme));
  applyTheme();
}

export function masthead(current, redraw) {
  const next = LANGUAGES[(LANGUAGES.indexOf(language) + 1) % LANGUAGES.length];
  const switchLanguage = () => {
    store(({ settings }) => (settings.language = next));
    redraw();
  };
  const entry = ({ menu }) =>
    h("a", { href: menu === "today" ? "#/" : `#/${menu}`, "aria-current": menu === current && "page" }, t(`nav.${menu}`));
  const switcher = (key, attributes, content) => h("button", { class: "round", type: "button", "data-key": key, ...attributes }, content);
  return [
    h("a", { class: "brand", href: "#/" }, h("img", { src: "static/icon.svg", alt: "" }), h("span", {}, config.title ?? document.title)),
    h("nav", { "aria-label": t("menu") }, ROUTES.filter(({ menu, server }) => menu && (config.server || !server)).map(entry)),
    switcher("language", { lang: next, "aria-label": new Intl.DisplayNames(next, { type: "language" }).of(next), onclick: switchLanguage }, next.toUpperCase()),
    switcher("theme", { "aria-label": t("theme"), onclick: switchTheme }, icon("theme")),
  ];
}

// Shows the view that the address names, under the title, the menu and the switches of language and theme.

import { Failure, config, isPublished, loadConfig } from "./backend.js";
import { useOrdinaryFaces } from "./board/card.js";
import { dropSecondTaps } from "./board/gestures.js";
import { onNewDay, today } from "./dates.js";
import { fill, h } from "./dom.js";
import { LANGUAGES, chooseLanguage, language, t } from "./language.js";
import { ROUTES } from "./routes.js";
import { keepInTab, storageFault, store, stored } from "./storage.js";
import { upgradeStorage } from "./upgrade.js";
import { button, failed, icon, needsServer, notFound } from "./widgets.js";

const [top, banner, main] = ["#masthead", "#banner", "main"].map((selector) => document.querySelector(selector));
const LOOK_MS = 60_000; // between looks for today's puzzles, on a site that lacks them
let visits = 0;
let upgrade = null;

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (systemIsDark.matches ? "dark" : "light");

function applyTheme() {
  document.documentElement.dataset.theme = stored().settings.theme ?? systemTheme();
}
systemIsDark.addEventListener("change", applyTheme);

/** Switching back to the system's theme means following the system again. */
function switchTheme() {
  const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  store(({ settings }) => (settings.theme = theme === systemTheme() ? null : theme));
  applyTheme();
}

function masthead(current, redraw) {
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

function address() {
  const path = location.hash.replace(/^#\/?/, "");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

const routeOf = (path) => ROUTES.find((route) => route.path.test(path));

async function viewOf(path) {
  const route = routeOf(path);
  try {
    // A static site may have been published again since this page was opened.
    if (!isPublished(today())) await loadConfig();
    await (upgrade ??= upgradeStorage());
    if (!route) return notFound();
    return route.server && !config.server ? needsServer() : await route.view(...route.path.exec(path).slice(1));
  } catch (error) {
    return failed(error, error instanceof Failure && error.key !== "error.refused" && button("retry", show));
  }
}

const announce = (...news) => fill(banner, storageFault && h("p", {}, t(storageFault)), news);

async function show() {
  const [visit, path] = [++visits, address()];
  main.setAttribute("aria-busy", true);
  if (!path.startsWith("learn")) keepInTab("goal", null);
  // If a language cannot be fetched, the one before it stays.
  await chooseLanguage().catch(() => {});
  document.querySelector("#unloaded").hidden = Boolean(language);
  if (!language) return false;
  useOrdinaryFaces(stored().settings.ordinary);
  const view = await viewOf(path);
  if (visit !== visits) return false;
  fill(top, masthead(routeOf(path)?.menu, show));
  announce();
  fill(main, view);
  main.removeAttribute("aria-busy");
  if (config.title) document.title = path ? `${view.querySelector("h1").textContent} · ${config.title}` : config.title;
  return true;
}

addEventListener("hashchange", async () => {
  if (!(await show())) return;
  scrollTo(0, 0);
  if (!main.contains(document.activeElement)) main.focus({ preventScroll: true });
});

// A game in progress stays on the table.
function offerNewDay() {
  if (main.querySelector(".table, .setup")) announce(h("p", {}, t("newDay"), " ", h("a", { href: "#/" }, t("toToday"))));
  else show();
}

async function lookForExport() {
  if (document.hidden || !config.last || isPublished(today())) return;
  await loadConfig().catch(() => {});
  if (isPublished(today())) offerNewDay();
}

onNewDay(offerNewDay);
setInterval(lookForExport, LOOK_MS);
document.addEventListener("visibilitychange", lookForExport);
addEventListener("redraw", show);
addEventListener("storagefault", () => language && announce());

// Only a static site has a manifest. Plain HTTP and some private windows allow no worker, and it then works online only.
addEventListener("load", () => document.querySelector('link[rel="manifest"]') && navigator.serviceWorker?.register("sw.js").catch(() => {}));

dropSecondTaps();
applyTheme();
show();

// Past daily puzzles, a month at a time.

import { config, isPublished, latestBy } from "../backend.js";
import { addDays, isDate, today, weekday } from "../dates.js";
import { dailyId, dailyRoute, editions, gradeOf, isByLuck, stateOf } from "../days.js";
import { h } from "../dom.js";
import { capitalised, dateText, t } from "../language.js";
import { GAMES, GRADES } from "../rules/games.js";
import { stored } from "../storage.js";
import { gameTabs, gradeBadge, gradeBars, gradeText, icon, notFound, tabs } from "../widgets.js";

const monthOf = (date) => date.slice(0, 7);
const isOpen = (date) => isDate(date) && date <= today() && isPublished(date);

function square(day, games) {
  const { date } = day;
  const number = Number(date.slice(8));
  if (!isOpen(date)) return h("span", { class: "day", "aria-hidden": true }, number);
  const state = stateOf(games[dailyId(day)]);
  const label = `${dateText(date, { weekday: "long", day: "numeric", month: "long" })}, ${gradeText(gradeOf(day), isByLuck(day.edition))}, ${t(`state.${state}`)}`;
  const attributes = { class: `day ${state}`, "aria-label": label, title: label, "aria-current": date === today() && "date" };
  return h("a", { ...attributes, href: dailyRoute(day) }, number, gradeBars(gradeOf(day)), state === "won" && icon("done"));
}

/** An address with a game and no edition is that of the classic dailies. */
export function archiveView(named, number, month = monthOf(latestBy(today()) ?? today())) {
  const edition = editions().find((each) => each === (named ?? (number && "daily"))) ?? editions()[0];
  const [game, first] = [Number(number ?? GAMES[0]), `${month}-01`];
  if (!GAMES.includes(game) || !isDate(first)) return notFound();
  const dates = Array.from({ length: 31 }, (_, n) => addDays(first, n)).filter((date) => monthOf(date) === month);
  const turn = (name, date) =>
    isDate(date) && date <= latestBy(today()) && (config.server || config.first <= date)
      ? h("a", { class: "round", "data-key": name, href: `#/archive/${edition}/${game}/${monthOf(date)}`, "aria-label": t(`month.${name}`) }, icon(name))
      : h("span", { class: "round" });
  const name = (n) => h("span", { class: "weekday", "aria-hidden": true }, dateText(addDays(first, n - weekday(first)), { weekday: "short" }));
  const { games } = stored();
  return h(
    "section",
    { class: "narrow" },
    h("header", { class: "hero" }, h("h1", {}, t("nav.archive")), h("p", { class: "muted" }, t(edition === "easy" ? "edition.easy.text" : "archive.text"))),
    tabs(t("editions"), editions(), edition, (each) => `#/archive/${each}/${game}/${month}`, (each) => t(`edition.${each}`)),
    gameTabs(game, (each) => `#/archive/${edition}/${each}/${month}`),
    h(
      "div",
      { class: "sheet" },
      h(
        "header",
        { class: "month" },
        turn("previous", addDays(first, -1)),
        h("h2", {}, `${capitalised(dateText(first, { month: "long" }))} ${month.slice(0, 4)}`),
        turn("next", addDays(dates.at(-1), 1)),
      ),
      h(
        "div",
        { class: "calendar" },
        [0, 1, 2, 3, 4, 5, 6].map(name),
        Array.from({ length: weekday(first) }, () => h("span")),
        dates.map((date) => square({ edition, game, date }, games)),
      ),
      edition !== "easy" && h("p", { class: "grades" }, GRADES.map((grade) => gradeBadge(grade, isByLuck(edition)))),
    ),
  );
}

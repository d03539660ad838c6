// The first page: today's puzzles and the streak.

import { config, isPublished, latestBy } from "../backend.js";
import { Board } from "../board/board.js";
import { addDays, minutesToMidnight, today } from "../dates.js";
import { canSaveStreak, dailyPuzzle, dailyRoute, editions, gradeOf, isByLuck, recordOf, stateOf, totals } from "../days.js";
import { fill, h } from "../dom.js";
import { capitalised, dateText, t } from "../language.js";
import { isNewcomer, lookOf } from "../play/games.js";
import { figures } from "../play/result.js";
import { readCode } from "../rules/code.js";
import { GAMES } from "../rules/games.js";
import { gradeBadge, icon, link, notice } from "../widgets.js";

const puzzlesOf = (edition, date) => GAMES.map((game) => ({ edition, game, date }));
const about = (edition) => h("p", { class: "edition" }, h("strong", {}, t(`edition.${edition}`)), " ", t(`edition.${edition}.text`));

const standing = (day) =>
  stateOf(recordOf(day)) === "won" ? h("span", { class: "solved" }, icon("done"), t("state.won")) : gradeBadge(gradeOf(day), isByLuck(day.edition));

/** The server may take some seconds to make a puzzle. If none comes, opening it says why. */
function preview(day) {
  const board = new Board();
  const show = (position) => board.show({ ...lookOf(position).scene(position), racks: null, tags: null });
  dailyPuzzle(day).then(({ code }) => show(readCode(code)), () => {});
  return board.element;
}

function smallOffer(day) {
  const name = h("span", {}, h("strong", {}, t(`game.${day.game}`)), standing(day));
  const attributes = { class: "sheet choice", "data-key": `${day.edition}${day.game}`, href: dailyRoute(day) };
  return h("a", attributes, name, h("span", {}, t(`open.${stateOf(recordOf(day))}`)));
}

function offer(day) {
  const { game } = day;
  const state = stateOf(recordOf(day));
  const learnFirst = state === "new" && isNewcomer(game);
  return h(
    "article",
    { class: "sheet offer", "data-game": game },
    h("a", { class: "preview", href: dailyRoute(day), tabindex: -1, "aria-hidden": true }, preview(day)),
    h(
      "div",
      { class: "about" },
      h("h2", {}, t(`game.${game}`)),
      standing(day),
      h("p", { class: "muted" }, t(`pitch.${game}`)),
    ),
    h(
      "div",
      { class: "actions" },
      link(`open.${state}`, dailyRoute(day), learnFirst || state === "won" ? "" : "primary"),
      link(learnFirst ? "learnFirst" : "howToPlay", `#/learn/${game}`, learnFirst ? "primary" : ""),
    ),
  );
}

function unfinished(date) {
  const days = editions().flatMap((edition) => puzzlesOf(edition, date));
  const begun = days.filter((day) => stateOf(recordOf(day)) === "begun" && canSaveStreak(recordOf(day), date));
  const name = ({ edition, game }) => t(`game.${game}`) + (edition === editions()[0] ? "" : ` · ${t(`edition.${edition}`)}`);
  const links = begun.map((day) => link("today.continue", dailyRoute(day), "primary", { game: name(day) }));
  return links.length > 0 && h("div", { class: "sheet unfinished" }, h("p", {}, t("today.unfinished")), h("div", { class: "actions" }, links));
}

function countdown() {
  const element = h("p", { class: "muted centred" });
  const tick = () => {
    const left = minutesToMidnight();
    fill(element, t("today.next", { hours: Math.floor(left / 60), minutes: left % 60 }));
    setTimeout(() => element.isConnected && tick(), 20_000);
  };
  tick();
  return element;
}

export function todayView() {
  const isFresh = isPublished(today());
  if (!isFresh && today() < config.first) {
    return notice(t("daily.noneToday"), t("daily.futureText", { date: dateText(config.first) }));
  }
  const date = latestBy(today());
  const [leading, ...others] = editions();
  const day = capitalised(dateText(date, { weekday: "long", day: "numeric", month: "long" }));
  const heading = isFresh ? [t("today.title"), day] : [t("daily.noneToday"), t("today.latest", { date: dateText(date) })];
  return h(
    "section",
    { class: "today" },
    h("header", { class: "hero" }, h("h1", {}, heading[0]), h("p", { class: "muted" }, heading[1])),
    unfinished(addDays(today(), -1)),
    h("div", { class: "pair" }, puzzlesOf(leading, date).map(offer)),
    others.map((edition) => [about(edition), h("div", { class: "pair" }, puzzlesOf(edition, date).map(smallOffer))]),
    figures(totals()),
    h("p", { class: "centred" }, link("games.title", "#/games", "small"), " ", link("statistics", "#/statistics", "small")),
    isFresh && countdown(),
  );
}

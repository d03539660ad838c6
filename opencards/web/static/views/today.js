// The first page: today's puzzles and the streak.

import { config, dailyPuzzle, isPublished } from "../backend.js";
import { Board } from "../board/board.js";
import { addDays, minutesToMidnight, today } from "../dates.js";
import { fill, h } from "../dom.js";
import { lookOf } from "../play/games.js";
import { figures } from "../play/result.js";
import { canSaveStreak, dailyId, stateOf, totals } from "../progress.js";
import { readCode } from "../rules/code.js";
import { GAMES } from "../rules/games.js";
import { stored } from "../storage.js";
import { capitalised, dateText, t } from "../language.js";
import { gradeBadge, icon, link, notice } from "../widgets.js";
import { dailyRoute } from "./puzzle.js";

function offer({ game, date, grade, code }) {
  const position = readCode(code);
  const board = new Board();
  board.show({ ...lookOf(position).scene(position), racks: null });
  const state = stateOf(stored().games[dailyId(game, date)]);
  const learnFirst = state === "new" && !stored().tutorials[game] && !totals().wins;
  return h(
    "article",
    { class: "sheet offer", "data-game": game },
    h("a", { class: "preview", href: dailyRoute(game, date), tabindex: -1, "aria-hidden": true }, board.element),
    h(
      "div",
      { class: "about" },
      h("h2", {}, t(`game.${game}`)),
      state === "won" ? h("span", { class: "solved" }, icon("done"), t("state.won")) : gradeBadge(grade),
      h("p", { class: "muted" }, t(`pitch.${game}`)),
    ),
    h(
      "div",
      { class: "actions" },
      link(`open.${state}`, dailyRoute(game, date), learnFirst || state === "won" ? "" : "primary"),
      link(learnFirst ? "learnFirst" : "howToPlay", `#/learn/${game}`, learnFirst ? "primary" : ""),
    ),
  );
}

function unfinished(date) {
  const recordOf = (game) => stored().games[dailyId(game, date)];
  const games = GAMES.filter((game) => stateOf(recordOf(game)) === "begun" && canSaveStreak(recordOf(game), date));
  const links = games.map((game) => link("today.continue", dailyRoute(game, date), "primary", { game: t(`game.${game}`) }));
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

export async function todayView() {
  const isFresh = isPublished(today());
  if (!isFresh && today() < config.first) {
    return notice(t("daily.noneToday"), t("daily.futureText", { date: dateText(config.first) }));
  }
  const date = isFresh ? today() : config.last;
  const puzzles = await Promise.all(GAMES.map((game) => dailyPuzzle(game, date)));
  const day = capitalised(dateText(date, { weekday: "long", day: "numeric", month: "long" }));
  const heading = isFresh ? [t("today.title"), day] : [t("daily.noneToday"), t("today.latest", { date: dateText(date) })];
  const { streak, best, wins } = totals();
  return h(
    "section",
    { class: "today" },
    h("header", { class: "hero" }, h("h1", {}, heading[0]), h("p", { class: "muted" }, heading[1])),
    unfinished(addDays(today(), -1)),
    h("div", { class: "pair" }, puzzles.map(offer)),
    figures({ streak, best, wins }),
    isFresh && countdown(),
  );
}

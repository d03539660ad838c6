// The lessons. Each is a small game to win. A path leads through a game's rules and the techniques of one puzzle, to that puzzle.

import { config, get, latestBy } from "../backend.js";
import { today } from "../dates.js";
import { dailyPuzzle, dailyRoute, dailyWins, editions } from "../days.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { hint } from "../play/advice.js";
import { isLearnt, lessonOn, lookOf } from "../play/games.js";
import { History } from "../play/history.js";
import { SolitaireTable } from "../play/solitaire.js";
import { readCode } from "../rules/code.js";
import { GAMES, rulesOf } from "../rules/games.js";
import { adviser } from "../search/oracle.js";
import { inTab, store } from "../storage.js";
import { gameTabs, icon, link, notFound } from "../widgets.js";
import { lessonsOfTables } from "./guide.js";

const needs = new Map(); // by a puzzle's code

/** The puzzle that the player came from, or else today's: the easy one, for somebody who has won none. */
async function goalIn(game) {
  if (inTab("goal")?.game === game) return inTab("goal");
  const isNew = !dailyWins().some((win) => win.game === game);
  const day = { edition: isNew ? "easy" : editions()[0], game, date: latestBy(today()) };
  return day.date && dailyPuzzle(day).then((puzzle) => ({ ...puzzle, route: dailyRoute(day) }), () => null);
}

/** The lessons on what its hints use, from the deal to the win. Only a logic puzzle is sure to be reasoned out quickly. */
async function lessonsNeededBy(puzzle) {
  if (puzzle?.byLuck !== false) return [];
  if (needs.has(puzzle.code)) return needs.get(puzzle.code);
  const [advise, names] = [adviser(puzzle), []];
  let position = readCode(puzzle.code);
  while (!rulesOf(position).isSolved(position)) {
    const { move, thoughts } = await advise(position);
    if (!move) break;
    names.push(lookOf(position).lessonOfMove?.(position, move), ...thoughts.map(({ rule }) => lessonOn(puzzle.game, rule)));
    position = rulesOf(position).play(position, move);
  }
  needs.set(puzzle.code, names);
  return names;
}

/** With no lesson named, it opens the first of the path that is not done. */
export async function learnView(number = GAMES[0], named = null) {
  const game = Number(number);
  if (!GAMES.includes(game)) return notFound();
  const [{ lessons }, goal] = await Promise.all([get(`api/lessons/${game}.json`), goalIn(game)]);
  const needed = await lessonsNeededBy(goal).catch(() => []);
  const path = lessons.filter(({ name, is_basic }) => is_basic || needed.includes(name));
  const nextUndone = () => path.find(({ name }) => !isLearnt(game, name));
  const lesson = named ? (lessons.find(({ name }) => name === named) ?? lessons[named - 1]) : (nextUndone() ?? path[0]);
  if (!lesson) return notFound();

  const { name, code, par, opens } = lesson;
  const routeOf = (each) => `#/learn/${game}/${each.name}`;
  const toGoal = (kind) => (goal ? link(goal.isOpened ? "learn.back" : "learn.finish", goal.route, kind) : link("toToday", "#/", kind));
  const table = new SolitaireTable(new History(code), lesson, {
    isLesson: true,
    // Somebody who came for one technique wants their puzzle back more than they want the next lesson.
    winActions() {
      const [next, leaves] = [nextUndone(), goal?.isOpened && !lesson.is_basic];
      const onward = next && link("learn.next", routeOf(next), leaves ? "" : "primary");
      return leaves || !next ? [toGoal("primary"), onward] : [onward];
    },
    onMove(outcome) {
      if (outcome === "playing" && opens === "move") table.volunteer(hint(opens));
      if (outcome !== "solved") return;
      store((state) => (state.lessons[`${game}/${name}`] = true));
      table.changed();
      table.actions.firstChild.focus();
    },
  });
  if (opens) table.volunteer(hint(opens));

  const titleOf = (each) => t(`lesson.${game}.${each.name}.title`);
  const stop = (each, content) => {
    const isDone = isLearnt(game, each.name);
    const label = titleOf(each) + (isDone ? `, ${t("learn.done")}` : "");
    return h("a", { href: routeOf(each), class: isDone && "done", "aria-label": label, title: label, "aria-current": each === lesson && "step" }, content, isDone && icon("done"));
  };
  const place = path.includes(lesson) ? t("learn.step", { step: path.indexOf(lesson) + 1, total: path.length }) : t("learn.extra");
  return h(
    "section",
    { class: par ? "learn with-par" : "learn" },
    gameTabs(game, (each) => `#/learn/${each}`),
    h(
      "header",
      { class: "lesson" },
      h("nav", { class: "dots", "aria-label": t("learn.path") }, h("span", { class: "muted" }, place), path.map((each) => stop(each))),
      h("h1", {}, titleOf(lesson)),
      h("p", {}, t(`lesson.${game}.${name}`)),
    ),
    table.element,
    h("details", { class: "lessons" }, h("summary", {}, t("learn.all")), h("div", {}, lessons.map((each) => stop(each, titleOf(each))))),
    goal && h("p", { class: "centred" }, h("a", { href: goal.route }, t(goal.isOpened ? "learn.back" : "learn.skip"))),
    config.server && lessonsOfTables(),
  );
}

// Choosing a new puzzle by game and grade, or another game.

import { h } from "../dom.js";
import { GAMES, GRADES } from "../rules/games.js";
import { t } from "../language.js";
import { gameTabs, gradeBadge, icon } from "../widgets.js";
import { notFound } from "./missing.js";
import { freshRoute } from "./puzzle.js";
import { tableGames } from "./setup.js";

export async function freshView(number = GAMES[0]) {
  const game = Number(number);
  if (!GAMES.includes(game)) return notFound();
  const choice = (grade) =>
    h(
      "a",
      { class: "sheet choice", "data-key": grade, href: freshRoute(game, grade) },
      h("span", {}, gradeBadge(grade), h("span", { class: "muted" }, t(`odds.${grade}`))),
      icon("next"),
    );
  const puzzles = h(
    "section",
    { class: "narrow" },
    h("header", { class: "hero" }, h("h1", {}, t("fresh.title")), h("p", { class: "muted" }, t("fresh.text"))),
    gameTabs(game, (each) => `#/new/${each}`),
    GRADES.map(choice),
  );
  return h("div", { class: "fresh" }, puzzles, await tableGames());
}

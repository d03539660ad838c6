// Choosing a new puzzle by game and grade, a full board, or another game.

import { fill, h } from "../dom.js";
import { dealLike, optionFields, winnableField } from "../editor/dealer.js";
import { emptyDeal } from "../editor/draft.js";
import { t } from "../language.js";
import { codeOf } from "../rules/code.js";
import { GAMES, GRADES } from "../rules/games.js";
import { button, failureText, gameTabs, gradeBadge, icon, notFound } from "../widgets.js";
import { codeRoute, freshRoute } from "./puzzle.js";
import { tableGames } from "./setup.js";

function fullBoard(game) {
  const position = emptyDeal(game);
  const report = h("p", { role: "status" });
  const deal = async () => {
    const waiting = h("span", { class: "muted" }, t("deal.waiting"));
    fill(report, waiting);
    try {
      const dealt = await dealLike(position);
      if (waiting.isConnected) location.hash = codeRoute(codeOf(dealt));
    } catch (error) {
      fill(report, h("span", { class: "fault" }, failureText(error)));
    }
  };
  return h("div", { class: "sheet dealer" }, h("h2", {}, t("deal.title")), h("details", {}, h("summary", {}, t("setup.rules")), optionFields(position)), winnableField(), button("deal.full", deal, "primary"), report);
}

export async function freshView(number = GAMES[0]) {
  const game = Number(number);
  if (!GAMES.includes(game)) return notFound();
  const choice = (grade) =>
    h(
      "a",
      { class: "sheet choice", "data-key": grade, href: freshRoute(game, grade) },
      gradeBadge(grade),
      icon("next"),
    );
  const puzzles = h(
    "section",
    { class: "narrow" },
    h("header", { class: "hero" }, h("h1", {}, t("fresh.title")), h("p", { class: "muted" }, t("fresh.text"))),
    gameTabs(game, (each) => `#/new/${each}`),
    GRADES.map(choice),
    fullBoard(game),
  );
  return h("div", { class: "fresh" }, puzzles, await tableGames());
}

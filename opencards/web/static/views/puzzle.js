// Playing a puzzle: a daily one, a generated one, or any code.

import { Failure, get, isPublished, latestBy, post } from "../backend.js";
import { isDate, today } from "../dates.js";
import { canSaveStreak, dailyId, dailyPuzzle, dailyRoute, editions, isByLuck, recordOf, stateOf } from "../days.js";
import { h, wantsMotion } from "../dom.js";
import { dateText, t } from "../language.js";
import { lookOf } from "../play/games.js";
import { History } from "../play/history.js";
import { showResult } from "../play/result.js";
import { SolitaireTable } from "../play/solitaire.js";
import { GAMES } from "../rules/games.js";
import { stored } from "../storage.js";
import { servedLookOf } from "../tables/games.js";
import { button, credit, gradeBadge, link, notFound, notice } from "../widgets.js";
import { tableOfCode } from "./table.js";

const LAST_CARDS_FADE_MS = 900;

export const codeRoute = (code) => `#/play/${code}`;
export const freshRoute = (game, grade) => `#/puzzle/${game}/${grade}/${Math.floor(Math.random() * 1e9)}/logic`;

function puzzleView(puzzle, id, subtitle, onward) {
  const history = new History(puzzle.code, id);
  const { game, options } = history.position;
  const celebrate = () => {
    if (view.isConnected && table.outcome === "solved" && !view.querySelector("dialog")) {
      showResult(view, puzzle, history.record.won, onward());
    }
  };
  const table = new SolitaireTable(history, {
    par: puzzle.par,
    sealed: puzzle.sealed,
    stake: () => t(puzzle.date && canSaveStreak(history.record, puzzle.date) ? "reveal.streak" : "reveal.spoils"),
    winActions: () => (history.record.won ? [button("result", celebrate, "primary"), onward()] : []),
    onMove: (outcome) => outcome === "solved" && setTimeout(celebrate, wantsMotion() ? LAST_CARDS_FADE_MS : 0),
    aside: rulesInBrief(game, options, puzzle.byLuck === false && t("brief.series")),
  });
  const details = h("p", { class: "muted" }, h("span", {}, subtitle), puzzle.grade && gradeBadge(puzzle.grade, puzzle.byLuck));
  const isNewcomer = !stored().tutorials[game] && !Object.values(stored().games).some((each) => each?.won);
  const learn = link("howToPlay", `#/learn/${game}`, isNewcomer ? "small primary" : "small");
  const heading = h("header", { class: "heading" }, h("div", {}, h("h1", {}, t(`game.${game}`)), details), learn);
  const view = h("section", {}, heading, table.element);
  return view;
}

/** Today's puzzle is there under either name, whichever edition a site has. */
export async function dailyView(named, number, given) {
  const [game, date] = [Number(number), given ?? today()];
  const edition = editions().includes(named) ? named : editions()[0];
  const day = { edition, game, date };
  if (!GAMES.includes(game) || !isDate(date)) return notFound();
  if (date > today()) return notice(t("daily.future"), t("daily.futureText", { date: dateText(date) }), link("toToday", "#/", "primary"));
  if (!isPublished(date) || (given && edition !== named)) {
    const latest = latestBy(today());
    const offer = latest && link("daily.latest", dailyRoute({ ...day, date: latest }), "primary", { date: dateText(latest) });
    return notice(t(date === today() && !isPublished(date) ? "daily.noneToday" : "daily.none"), t("daily.noneText", { date: dateText(date) }), offer);
  }
  const other = { ...day, game: GAMES.find((each) => each !== game) };
  const onward = () =>
    stateOf(recordOf(other)) === "won"
      ? link("nav.archive", "#/archive")
      : link("daily.other", dailyRoute(other), "", { game: t(`game.${other.game}`) });
  const puzzle = { ...(await dailyPuzzle(day)), edition, byLuck: isByLuck(edition), route: dailyRoute(day) };
  const year = date.slice(0, 4) === today().slice(0, 4) ? undefined : "numeric";
  const subtitle = [editions().length > 1 && `${t(`edition.${edition}`)} · `, dateText(date, { day: "numeric", month: "long", year })];
  return puzzleView(puzzle, dailyId(day), subtitle, onward);
}

/** An address that names no method is that of a puzzle graded by luck. */
export async function generatedView(game, grade, seed, method = "luck") {
  const puzzle = await get(`api/puzzle?${new URLSearchParams({ game, grade, seed, method })}`);
  const onward = () => link("another", freshRoute(game, grade));
  return puzzleView({ ...puzzle, byLuck: method === "luck", route: location.hash }, `code/${puzzle.code}`, t("puzzleNumber", { seed: puzzle.seed }), onward);
}

export async function codeView(text) {
  const { game, table } = await post("api/identify", { position: text });
  if (!(table ? servedLookOf({ game }) : GAMES.includes(game))) throw new Failure("error.noLook");
  if (table) return tableOfCode(text);
  const { code } = await post("api/position", { position: text });
  const onward = () => link("edit", `#/editor/${code}`);
  return puzzleView({ code, game, route: codeRoute(code) }, `code/${code}`, t("ownDeal"), onward);
}

function rulesInBrief(game, options, promise) {
  const { usual, examples } = lookOf({ game });
  const changed = Object.keys(options).map((name) => h("li", {}, t(`option.${name}`)));
  return h(
    "aside",
    { class: "brief" },
    changed.length > 0 && [h("h2", {}, t("brief.options")), h("ul", { class: "changed" }, changed)],
    h("h2", {}, t("brief")),
    h("p", {}, t(`brief.${game}`, { ...usual, ...options })),
    examples?.(),
    promise && h("p", {}, promise),
    credit(),
    h("p", { class: "keys" }, t("brief.keys")),
  );
}

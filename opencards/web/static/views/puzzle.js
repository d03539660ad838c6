// Playing a puzzle: a daily one, a generated one, or any code.

import { Failure, config, get, isPublished, latestBy, post } from "../backend.js";
import { isDate, today } from "../dates.js";
import { canSaveStreak, dailyId, dailyPuzzle, dailyRoute, dayOf, editions, recordOf, stateOf } from "../days.js";
import { h, wantsMotion } from "../dom.js";
import { dateText, t } from "../language.js";
import { rulesInForce } from "../options.js";
import { isNewcomer, lookOf } from "../play/games.js";
import { History } from "../play/history.js";
import { addressOf, showResult } from "../play/result.js";
import { SolitaireTable } from "../play/solitaire.js";
import { isCode, readCode } from "../rules/code.js";
import { GAMES, GRADES } from "../rules/games.js";
import { keepInTab, savedGame } from "../storage.js";
import { servedLookOf } from "../tables/games.js";
import { button, credit, gradeBadge, link, needsServer, notFound, notice } from "../widgets.js";
import { tableOfCode } from "./table.js";

const LAST_CARDS_FADE_MS = 900;

export const codeRoute = (code) => `#/play/${code}`;
export const freshRoute = (game, grade) => `#/puzzle/${game}/${grade}/${Math.floor(Math.random() * 1e9)}/logic`;

/** `puzzle.shared` is the address that others are sent, which spells out its cards. */
function puzzleView(puzzle, id, subtitle, onward) {
  const { code, grade, byLuck, par } = puzzle;
  const history = new History(code, id, grade ? { grade, byLuck, par } : {});
  const { game, options } = history.position;
  const celebrate = () => {
    if (view.isConnected && table.outcome === "solved" && !view.querySelector("dialog")) {
      showResult(view, { ...puzzle, game }, history.record.won, onward());
    }
  };
  const table = new SolitaireTable(history, puzzle, {
    stake: () => t(puzzle.date && canSaveStreak(history.record, puzzle.date) ? "reveal.streak" : "reveal.spoils"),
    winActions: () => (history.record.won ? [button("result", celebrate, "primary"), onward()] : []),
    onMove: (outcome) => outcome === "solved" && setTimeout(celebrate, wantsMotion() ? LAST_CARDS_FADE_MS : 0),
    aside: rulesInBrief(game, options, byLuck === false && t("brief.series")),
  });
  const details = h("p", { class: "muted" }, h("span", {}, subtitle), grade && gradeBadge(grade, byLuck));
  const learn = link("howToPlay", `#/learn/${game}`, isNewcomer(game) ? "small primary" : "small");
  const heading = h("header", { class: "heading" }, h("div", {}, h("h1", {}, t(`game.${game}`)), details), learn);
  // A lesson that is opened from here leads back to this puzzle.
  const route = location.hash;
  const onclick = ({ target }) => target.closest('[href^="#/learn"]') && keepInTab("goal", { ...puzzle, game, route, isOpened: true });
  const view = h("section", { onclick }, heading, table.element);
  return view;
}

/**
 * Today's puzzle is there under either name, whichever edition a site has. A link's `code` outlives the generator:
 * if the day has other cards by now, the link still opens its own.
 */
export async function dailyView(named, number, given, code) {
  const [game, date] = [Number(number), given ?? today()];
  const edition = editions().includes(named) ? named : editions()[0];
  const day = { edition, game, date };
  if (!GAMES.includes(game) || !isDate(date)) return notFound();
  if (date > today()) return notice(t("daily.future"), t("daily.futureText", { date: dateText(date) }), link("toToday", "#/", "primary"));
  if (!isPublished(date) || (given && edition !== named)) {
    if (code) return codeView(code);
    const latest = latestBy(today());
    const offer = latest && link("daily.latest", dailyRoute({ ...day, date: latest }), "primary", { date: dateText(latest) });
    return notice(t(date === today() && !isPublished(date) ? "daily.noneToday" : "daily.none"), t("daily.noneText", { date: dateText(date) }), offer);
  }
  const puzzle = await dailyPuzzle(day);
  if (isCode(code) && code !== puzzle.code) return codeView(code);
  const other = { ...day, game: GAMES.find((each) => each !== game) };
  const onward = () =>
    stateOf(recordOf(other)) === "won" ? link("toToday", "#/") : link("daily.other", dailyRoute(other), "", { game: t(`game.${other.game}`) });
  const year = date.slice(0, 4) === today().slice(0, 4) ? undefined : "numeric";
  const subtitle = [edition === "easy" && `${t("edition.easy")} · `, dateText(date, { day: "numeric", month: "long", year })];
  return puzzleView({ ...puzzle, shared: `${dailyRoute(day)}/${puzzle.code}` }, dailyId(day), subtitle, onward);
}

/** An address that names no method is that of a puzzle graded by luck. It gains the cards, in case it is copied. */
export async function generatedView(game, grade, seed, method = "luck", code = null) {
  const address = location.hash;
  if (code && !config.server) return codeView(code);
  if (!config.server) return needsServer();
  const puzzle = await get(`api/puzzle?${new URLSearchParams({ game, grade, seed, method })}`);
  if (isCode(code) && code !== puzzle.code) return codeView(code);
  const shared = `#/puzzle/${game}/${grade}/${seed}/${method}/${puzzle.code}`;
  if (location.hash === address) history.replaceState(null, "", addressOf(shared));
  const onward = () => link("another", freshRoute(game, grade));
  return puzzleView({ ...puzzle, byLuck: method === "luck", shared }, `code/${puzzle.code}`, t("puzzleNumber", { seed: puzzle.seed }), onward);
}

function dealView(code, id) {
  const { grade, byLuck, par } = savedGame(id)?.about ?? {};
  const onward = () => (config.server ? link("edit", `#/editor/${code}`) : link("toToday", "#/"));
  const puzzle = { code, shared: codeRoute(code), ...(GRADES.includes(grade) && { grade, byLuck, par }) };
  return puzzleView(puzzle, id, t(puzzle.grade || dayOf(id) ? "savedDeal" : "ownDeal"), onward);
}

export const savedView = (id) => (savedGame(id) ? dealView(savedGame(id).code, id) : notFound());

/** With no server to read other texts, a static site opens the codes of its own links. */
export async function codeView(text) {
  if (!config.server) return isCode(text) && !Object.keys(readCode(text).options).length ? dealView(text, `code/${text}`) : needsServer();
  const { game, table } = await post("api/identify", { position: text });
  if (!(table ? servedLookOf({ game }) : GAMES.includes(game))) throw new Failure("error.noLook");
  if (table) return tableOfCode(text);
  const { code } = await post("api/position", { position: text });
  return dealView(code, `code/${code}`);
}

function rulesInBrief(game, options, promise) {
  const { usual, examples } = lookOf({ game });
  const changed = rulesInForce(options);
  return h(
    "aside",
    { class: "brief" },
    changed && [h("h2", {}, t("rules.special")), changed],
    h("h2", {}, t("brief")),
    h("p", {}, t(`brief.${game}`, { ...usual, ...options, shortest: options["shortest-line"] ?? "3" })),
    examples?.(options),
    promise && h("p", {}, promise),
    credit(),
    h("p", { class: "keys" }, t("brief.keys")),
  );
}

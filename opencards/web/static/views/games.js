// The one list of games: puzzles that wait to be finished, and games on the server. Below it, the copy of progress.

import { config, isPublished } from "../backend.js";
import { exportProgress, importProgress } from "../backup.js";
import { isDate } from "../dates.js";
import { dailyId, dailyRoute, dayOf, editions, gradeOf, isByLuck } from "../days.js";
import { fill, h } from "../dom.js";
import { dateText, t } from "../language.js";
import { addressOf, share } from "../play/result.js";
import { GRADES } from "../rules/games.js";
import { isTouched, mended, storageFault, stored } from "../storage.js";
import { servedLookOf } from "../tables/games.js";
import { button, failureText, gradeText, icon, link } from "../widgets.js";

/** A game of another site on this origin, or from an imported file, is opened from its record alone. */
function puzzleEntry(id, { code, about, made, on, won }) {
  const [day, game] = [dayOf(id), Number(code.split(":")[0])];
  const isOurs = day && editions().includes(day.edition) && dailyId(day) === id && isPublished(day.date);
  const grade = day ? gradeText(gradeOf(day), isByLuck(day.edition)) : GRADES.includes(about.grade) ? gradeText(about.grade, about.byLuck) : t("ownDeal");
  const details = [id.startsWith("copy/") && t("games.copy"), isDate(day?.date ?? on) && dateText(day?.date ?? on), grade, made > 0 && t("share.moves", { count: made })];
  const [route, shared] = isOurs ? [dailyRoute(day), `${dailyRoute(day)}/${code}`] : [`#/saved/${encodeURIComponent(id)}`, `#/play/${code}`];
  return { kind: "puzzle", id, game, on, isOver: Boolean(won), title: t(`game.${game}`), details, route, shared };
}

function tableEntry(id, { game, made, on, isOver = false }) {
  const [title, route] = [servedLookOf({ game }) ? t(`title.${game}`) : t("games.last"), `#/table/${id}`];
  const details = [isDate(on) && dateText(on), made > 0 && t("share.moves", { count: made })];
  return { kind: "table", id, game, on, isOver, title, details, route, shared: route };
}

/** The last played come first. The archive has the puzzles that were won. */
function entries() {
  const { games, tables } = stored();
  const waiting = Object.entries(games).filter(([id, game]) => isTouched(game) && (!game.won || id.startsWith("copy/")) && mended(game));
  const served = config.server ? Object.entries(tables).filter(([, entry]) => entry) : [];
  const all = [...waiting.map(([id, game]) => puzzleEntry(id, mended(game))), ...served.map((each) => tableEntry(...each))];
  return all.reverse().sort((a, b) => String(b.on ?? "").localeCompare(a.on ?? ""));
}

function row({ kind, id, isOver, title, details, route, shared }) {
  const report = h("p", { class: "muted", role: "status" });
  const [href, action] = kind === "table" && isOver ? [`${route}/replay`, "replay"] : [route, isOver ? "open.won" : "open.begun"];
  const about = h("span", {}, h("b", {}, title), h("small", { class: "muted" }, details.filter(Boolean).join(" · ")));
  const onclick = () => share(addressOf(shared), report, `games.copied.${kind}`);
  const sharer = h("button", { class: "round", type: "button", "data-key": `share/${id}`, "aria-label": `${t("share")}: ${title}`, onclick }, icon("share"));
  return h("div", { class: "sheet game" }, h("a", { href, "data-key": id }, about, h("span", {}, t(action))), sharer, report);
}

/** `filter` sees { kind, id, game, isOver }, where the kind is "puzzle" or "table". */
export const gameList = (filter) => entries().filter(filter).map(row);

function backup(onImport) {
  const report = h("p", { role: "status" });
  const safety = h("p", { class: "muted" }, t("backup.text"));
  navigator.storage?.persisted?.().then((isSafe) => isSafe && fill(safety, t("backup.persisted")), () => {});
  const onchange = async () => {
    const [file] = picker.files;
    if (!file) return;
    try {
      const { count, damaged } = await importProgress(file);
      fill(report, storageFault ? h("span", { class: "fault" }, t(storageFault)) : [t("backup.done", { count }), damaged > 0 && ` ${t("backup.skipped", { count: damaged })}`]);
      onImport();
    } catch (error) {
      fill(report, h("span", { class: "fault" }, failureText(error), " ", t("backup.unchanged")));
    }
    picker.value = "";
  };
  const picker = h("input", { type: "file", hidden: true, onchange });
  const actions = h("div", { class: "actions" }, button("backup.export", exportProgress), button("backup.import", () => picker.click()));
  return h("div", { class: "sheet dealer" }, h("h2", {}, t("backup.title")), safety, actions, report, picker);
}

export function gamesView() {
  const lists = h("div");
  const show = () => {
    const parts = [false, true].map((over) => [over, gameList(({ isOver }) => isOver === over)]).filter(([, rows]) => rows.length);
    const none = h("div", { class: "sheet notice" }, h("p", {}, t("games.none")), link("toToday", "#/", "primary"));
    fill(lists, parts.length ? parts.map(([over, rows]) => [h("h2", { class: "part" }, t(over ? "games.finished" : "games.unfinished")), rows]) : none);
  };
  show();
  return h("section", { class: "narrow" }, h("header", { class: "hero" }, h("h1", {}, t("games.title"))), lists, backup(show));
}

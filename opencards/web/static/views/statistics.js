// The daily puzzles that were won, by grade.

import { dailyWins, editions, gradeOf, isByLuck, totals } from "../days.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { figures } from "../play/result.js";
import { timeText } from "../play/timer.js";
import { GAMES, GRADES } from "../rules/games.js";
import { gameTabs, gradeBadge, notFound } from "../widgets.js";

const COLUMNS = ["grade", "solved", "unaided", "best", "median"];

function row(grade, wins) {
  const own = wins.filter(({ revealed }) => !revealed);
  const times = own.map(({ seconds }) => seconds).filter(Number.isInteger).sort((a, b) => a - b);
  const median = Math.round((times[times.length >> 1] + times[(times.length - 1) >> 1]) / 2);
  const cells = [wins.length, own.filter(({ hints }) => !hints).length, ...[times[0], median].map((time) => (times.length ? timeText(time) : "–"))];
  return h("tr", { "data-grade": grade }, h("th", { scope: "row" }, gradeBadge(grade)), cells.map((cell) => h("td", {}, cell)));
}

export function statisticsView(number = GAMES[0]) {
  const game = Number(number);
  if (!GAMES.includes(game)) return notFound();
  const table = (edition) => {
    const wins = dailyWins().filter((win) => win.game === game && win.edition === edition);
    const rows = (edition === "easy" ? ["easy"] : GRADES).map((grade) => row(grade, wins.filter(({ date }) => gradeOf({ edition, date }) === grade).map(({ record }) => record.won)));
    const names = COLUMNS.map((name) => t(`statistics.${name}`));
    if (isByLuck(edition)) names[0] = t("byLuck", { grade: names[0] });
    const head = h("tr", {}, names.map((name) => h("th", { scope: "col" }, name)));
    return h("div", { class: "sheet" }, h("table", {}, h("caption", {}, t(`edition.${edition}`)), h("thead", {}, head), h("tbody", {}, rows)));
  };
  return h(
    "section",
    { class: "narrow statistics" },
    h("header", { class: "hero" }, h("h1", {}, t("statistics")), h("p", { class: "muted" }, t("statistics.text"))),
    figures(totals()),
    gameTabs(game, (each) => `#/statistics/${each}`),
    editions().map(table),
  );
}

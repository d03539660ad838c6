// The daily puzzles. A day's puzzle is { edition, game, date }: of the logic "series", or the classic "daily",
// which is graded by luck. The saved games give their states and the streak.

import { config, get } from "./backend.js";
import { addDays, isDate, today, weekday } from "./dates.js";
import { stored } from "./storage.js";

const WEEK = ["easy", "medium", "medium", "hard", "hard", "expert", "master"]; // from Monday

/** The first leads. A server has both, and a static site one. */
export const editions = () => (typeof config.series !== "string" ? ["daily"] : config.server ? ["series", "daily"] : ["series"]);

export const isByLuck = (edition) => edition === "daily";
export const gradeOn = (date) => WEEK[weekday(date)];
export const dailyRoute = ({ edition, game, date }) => `#/${edition}/${game}/${date}`;

const awaited = new Map();

/** A server may take seconds to make one, so it is not asked again meanwhile. */
export function dailyPuzzle({ edition, game, date }) {
  const url = `api/${edition}/${game}/${date}.json`;
  if (!awaited.has(url)) awaited.set(url, get(url).finally(() => awaited.delete(url)));
  return awaited.get(url);
}

/** Its key among the saved games. Sites on one origin may have different series, each with its id. */
export const dailyId = ({ edition, game, date }) => `daily/${game}/${date}${edition === "series" ? `/${config.series}` : ""}`;

export function dayOf(id) {
  const [kind, game, date, ...series] = id.split("/");
  return kind === "daily" ? { edition: series.length ? "series" : "daily", game: Number(game), date } : null;
}

export const recordOf = (day) => stored().games[dailyId(day)];

/** "won", "begun" or "new". */
export const stateOf = (record) => (record?.won ? "won" : record?.moves?.length ? "begun" : "new");

/** A game that runs past midnight still counts for the day on which it was begun. */
const counts = ({ begun, won }, date) => !won.revealed && begun === date && won.on <= addDays(date, 1);

/** Whether a win now would count for the puzzle's day. */
export const canSaveStreak = (record, date) => Boolean(record) && !record.won && counts({ ...record, won: { on: today(), revealed: record.revealed } }, date);

/** Each is { edition, game, date, record }. */
export const dailyWins = () =>
  Object.entries(stored().games).map(([id, record]) => ({ ...dayOf(id), record })).filter(({ date, record }) => isDate(date) && record?.won);

export function totals() {
  const wins = dailyWins();
  const days = new Set(wins.filter(({ record, date }) => counts(record, date)).map(({ date }) => date));
  const runs = new Map();
  for (const date of [...days].sort()) runs.set(date, (runs.get(addDays(date, -1)) ?? 0) + 1);
  const streak = runs.get(today()) ?? runs.get(addDays(today(), -1)) ?? 0;
  return { streak, best: Math.max(0, ...runs.values()), wins: wins.length };
}

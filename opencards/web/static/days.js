// The daily puzzles, and what the saved games say about them. A day's puzzle is { edition, game, date }: of the
// logic "series", the "easy" one beside it, or the classic "daily", which is graded by luck.

import { config, get } from "./backend.js";
import { addDays, isDate, today, weekday } from "./dates.js";
import { isTouched, mended, savedGame, stored } from "./storage.js";

const WEEK = ["easy", "medium", "medium", "hard", "hard", "expert", "master"]; // from Monday

const hasSeries = () => typeof config.series === "string";

/** The first leads. Only a server has both the series and the classic dailies. */
export const editions = () => (hasSeries() ? ["series", "easy", ...(config.server ? ["daily"] : [])] : ["daily", "easy"]);

export const isByLuck = (edition) => edition === "daily";
export const gradeOf = ({ edition, date }) => (edition === "easy" ? "easy" : WEEK[weekday(date)]);
export const dailyRoute = ({ edition, game, date }) => `#/${edition}/${game}/${date}`;

/** Its key among the saved games. Sites on one origin may have different series, each with its id. */
export const dailyId = ({ edition, game, date }) =>
  `${edition === "easy" ? "easy" : "daily"}/${game}/${date}${hasSeries() && !isByLuck(edition) ? `/${config.series}` : ""}`;

export function dayOf(id) {
  const [kind, game, date, ...series] = id.split("/");
  if (!["daily", "easy"].includes(kind) || !isDate(date)) return null;
  return { edition: kind === "daily" && series.length ? "series" : kind, game: Number(game), date };
}

export const recordOf = (day) => savedGame(dailyId(day));

const awaited = new Map();

/** A player keeps the cards that they began on, even if an upgraded server makes others for that day. */
export async function dailyPuzzle(day) {
  const url = `api/${day.edition}/${day.game}/${day.date}.json`;
  // A server may take seconds to make one, so it is not asked again meanwhile.
  if (!awaited.has(url)) awaited.set(url, get(url).finally(() => awaited.delete(url)));
  const [made, record] = [await awaited.get(url), recordOf(day)];
  const puzzle = isTouched(record) && record.code !== made.code ? { code: record.code, par: record.about.par } : made;
  return { ...puzzle, ...day, grade: gradeOf(day), byLuck: isByLuck(day.edition) };
}

/** "won", "begun" or "new". */
export const stateOf = (record) => (record?.won ? "won" : isTouched(record) ? "begun" : "new");

/** A game that runs past midnight still counts for the day on which it was begun. */
export const countsFor = ({ begun, won }, date) => !won.revealed && begun === date && won.on <= addDays(date, 1);

/** Whether a win now would count for the puzzle's day. */
export const canSaveStreak = (record, date) => Boolean(record) && !record.won && countsFor({ ...record, won: { on: today(), revealed: record.revealed } }, date);

/** Each is { edition, game, date, record }. */
export const dailyWins = () =>
  Object.entries(stored().games).map(([id, game]) => ({ ...dayOf(id), record: game?.won && mended(game) })).filter(({ date, record }) => date && record?.won);

export function totals() {
  const wins = dailyWins();
  const days = new Set(wins.filter(({ record, date }) => countsFor(record, date)).map(({ date }) => date));
  const runs = new Map();
  for (const date of [...days].sort()) runs.set(date, (runs.get(addDays(date, -1)) ?? 0) + 1);
  const streak = runs.get(today()) ?? runs.get(addDays(today(), -1)) ?? 0;
  return { streak, best: Math.max(0, ...runs.values()), wins: wins.length };
}

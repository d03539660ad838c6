// What the saved games say about the daily puzzles: their states, and the streak.

import { addDays, isDate, today } from "./dates.js";
import { dailyId, dayOf } from "./days.js";
import { stored } from "./storage.js";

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

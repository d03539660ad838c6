// What the saved games say about the daily puzzles: their states, and the streak.

import { addDays, isDate, today } from "./dates.js";
import { stored } from "./storage.js";

export const dailyId = (game, date) => `daily/${game}/${date}`;

/** "won", "begun" or "new". */
export const stateOf = (record) => (record?.won ? "won" : record?.moves?.length ? "begun" : "new");

/** A game that runs past midnight still counts for the day on which it was begun. */
const counts = ({ begun, won }, date) => !won.revealed && begun === date && won.on <= addDays(date, 1);

/** Whether a win now would count for the puzzle's day. */
export const canSaveStreak = (record, date) => Boolean(record) && !record.won && counts({ ...record, won: { on: today(), revealed: record.revealed } }, date);

export function totals() {
  const days = new Set();
  let wins = 0;
  for (const [id, record] of Object.entries(stored().games)) {
    const [kind, , date] = id.split("/");
    if (kind !== "daily" || !isDate(date) || !record?.won) continue;
    wins += 1;
    if (counts(record, date)) days.add(date);
  }
  const runs = new Map();
  for (const date of [...days].sort()) runs.set(date, (runs.get(addDays(date, -1)) ?? 0) + 1);
  const streak = runs.get(today()) ?? runs.get(addDays(today(), -1)) ?? 0;
  return { wins, streak, best: Math.max(0, ...runs.values()) };
}

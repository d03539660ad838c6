// The daily puzzles. A day's puzzle is { edition, game, date }: of the logic "series", or the classic "daily",
// which is graded by luck.

import { config, get } from "./backend.js";
import { weekday } from "./dates.js";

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

// How each open solitaire is shown, played, marked, entered and taught.

import { entry as entry52 } from "../games/game52/entry.js";
import * as pencil52 from "../games/game52/pencil.js";
import * as show52 from "../games/game52/show.js";
import { Turn52 } from "../games/game52/turn.js";
import { entry as entry65 } from "../games/game65/entry.js";
import * as pencil65 from "../games/game65/pencil.js";
import * as show65 from "../games/game65/show.js";
import { Turn65 } from "../games/game65/turn.js";
import { hasText } from "../language.js";
import { stored } from "../storage.js";

const LOOKS = {
  65: { ...show65, ...pencil65, Turn: Turn65, Pencil: pencil65.Pencil65, entry: entry65 },
  52: { ...show52, ...pencil52, Turn: Turn52, Pencil: pencil52.Pencil52, entry: entry52 },
};

export const lookOf = ({ game }) => LOOKS[game];

/** The name of the lesson that teaches a rule of reasoning, if one does. */
export function lessonOn(game, rule) {
  const name = LOOKS[game].LESSONS[rule] ?? rule;
  return hasText(`lesson.${game}.${name}`) ? name : null;
}

export const isLearnt = (game, name) => Boolean(stored().lessons[`${game}/${name}`]);

/** Somebody who has neither won a puzzle of this game nor done a lesson on it. */
export function isNewcomer(game) {
  const { lessons, games } = stored();
  return !Object.keys(lessons).some((key) => key.startsWith(`${game}/`)) && !Object.values(games).some((each) => each?.won && String(each.code).startsWith(`${game}:`));
}

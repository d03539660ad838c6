// The games whose rules the page knows itself. Each has isSolved, legalMoves, isLegal and play, and
// testOfDoom(start), which gives a quick test of a lost position for a search from `start`.

import * as rules52 from "../games/game52/rules.js";
import * as rules65 from "../games/game65/rules.js";

export const GAMES = [65, 52];
export const GRADES = ["easy", "medium", "hard", "expert", "master"];

const RULES = { 65: rules65, 52: rules52 };
export const rulesOf = (position) => RULES[position.game];

export function outcomeOf(position) {
  const rules = rulesOf(position);
  if (rules.isSolved(position)) return "solved";
  return rules.legalMoves(position).next().done ? "lost" : "playing";
}

/** `start`, and the position after each move. */
export function replay(start, moves) {
  const positions = [start];
  for (const move of moves) positions.push(rulesOf(start).play(positions.at(-1), move));
  return positions;
}

/** Whether there is a move, and only one. */
export function isForced(position) {
  const [first, second] = rulesOf(position).legalMoves(position);
  return Boolean(first) && !second;
}

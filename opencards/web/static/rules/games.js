// The games whose rules the page knows itself. Each has isSolved, legalMoves, isLegal and play.

import * as game52 from "./game52.js";
import * as game65 from "./game65.js";

export const GAMES = [65, 52];
export const GRADES = ["easy", "medium", "hard", "expert", "master"];

const RULES = { 65: game65, 52: game52 };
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

// Depth-first search, for a site that has no server.

import { faceOf } from "../rules/cards.js";
import { rulesOf } from "../rules/games.js";

// Twins play alike, and the hand is whatever the board and the stock leave over.
export const keyOf = ({ at, stock }) => at.map((card) => (card ? faceOf(card) : ".")).join("") + stock.length;

/** The verdict, with a win if there is one. Once `mustStop()` is true the verdict is "unknown". */
export function search(start, mustStop) {
  const rules = rulesOf(start);
  const isDoomed = rules.testOfDoom(start);
  const lost = new Set();
  const moves = [];

  function descend(position) {
    if (rules.isSolved(position)) return "solvable";
    if (isDoomed(position)) return "unsolvable";
    const key = keyOf(position);
    if (lost.has(key)) return "unsolvable";
    for (const move of rules.legalMoves(position)) {
      if (mustStop()) return "unknown";
      moves.push(move);
      const verdict = descend(rules.play(position, move));
      if (verdict !== "unsolvable") return verdict;
      moves.pop();
    }
    lost.add(key);
    return "unsolvable";
  }

  const verdict = descend(start);
  return { verdict, moves: verdict === "solvable" ? moves : [], witness: null };
}

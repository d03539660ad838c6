// A test that shows without search that a position of game 52 is lost.

import { faceOf } from "../../rules/cards.js";
import { NEIGHBOURS, astrayCells, ownerOf } from "./rules.js";

/**
 * Astray cards lie on dark cells. A light cell is filled once and lifts one card then, so each astray card
 * needs an empty neighbour of its own. Without `chain` the card that fills it must be in the stock or the
 * hand now, because a card goes to the hand only once its light home is full.
 * Under `end=stock` the last card comes too late: a cell that its turn empties stays empty.
 */
function isDoomed(position) {
  const { stock, hand, at, options } = position;
  const lifted = options.chain === "yes" ? astrayCells(position).map((cell) => at[cell]) : [];
  const toPlay = new Set([...(options.end === "stock" ? stock.slice(0, -1) : stock), ...hand, ...lifted].map(faceOf));
  const canLift = (cell) => cell < 8 * position.ranks && !at[cell] && toPlay.has(ownerOf(position, cell));
  const mates = new Map();
  const match = (card, tried) =>
    NEIGHBOURS[card].some((lifter) => {
      if (tried.has(lifter) || !canLift(lifter)) return false;
      tried.add(lifter);
      if (mates.has(lifter) && !match(mates.get(lifter), tried)) return false;
      mates.set(lifter, card);
      return true;
    });
  return !astrayCells(position).every((card) => match(card, new Set()));
}

export const testOfDoom = () => isDoomed;

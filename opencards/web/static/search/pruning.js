// Tests that show without search that a position is lost. Each is made once, for the search's first position.

import { cellsOf, faceOf } from "../rules/cards.js";
import { NEIGHBOURS, astrayCells, ownerOf } from "../rules/game52.js";
import { mayCover } from "../rules/game65.js";
import { TRIPLES, completes, kindOfLine } from "../rules/lines.js";

/**
 * A card leaves in a line of three, of which at most one was carried there, or under the card that makes
 * such a line. Cards that stay never move, so all those groups are known at the start, and a card whose
 * every group has lost a member can never leave.
 */
function doomed65(start) {
  const { at } = start;
  const cells = cellsOf(start);
  const cards = cells.filter((cell) => at[cell]);
  const groups = [];
  for (const triple of TRIPLES.filter((each) => each.every((cell) => cells.includes(cell)))) {
    if (triple.every((cell) => at[cell]) && kindOfLine(triple.map((cell) => at[cell]))) groups.push(triple);
    for (const target of triple) {
      const pair = triple.filter((cell) => cell !== target);
      if (!pair.every((cell) => at[cell])) continue;
      for (const source of cards.filter((cell) => completes(at, triple, cell, target))) {
        groups.push([...pair, source]);
        if (at[target] && mayCover(start)) groups.push([...triple, source]);
      }
    }
  }
  const ways = cards.map((card) => [card, groups.filter((group) => group.includes(card))]);
  return (now) =>
    ways.some(([card, own]) => now.at[card] && !own.some((group) => group.every((cell) => now.at[cell])));
}

/**
 * Astray cards lie on dark cells. A light cell is filled once and lifts one card then, so each astray card
 * needs an empty neighbour of its own. Without `chain` the card that fills it must be in the stock or the
 * hand now, because a card goes to the hand only once its light home is full.
 */
function doomed52(position) {
  const toPlay = new Set([...position.stock, ...position.hand].map(faceOf));
  const canLift = (cell) =>
    cell < 8 * position.ranks &&
    !position.at[cell] &&
    (position.options.chain === "yes" || toPlay.has(ownerOf(position, cell)));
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

export const testOfDoom = (start) => (start.game === 65 ? doomed65(start) : doomed52);

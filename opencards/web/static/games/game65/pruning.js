// A test that shows without search that a position of game 65 is lost.

import { cellsOf } from "../../rules/cards.js";
import { TRIPLES, completes, kindOfLine } from "./lines.js";
import { mayCover } from "./rules.js";

/**
 * A card leaves in a line of three, of which at most one was carried there, or under the card that makes
 * such a line. Cards that stay never move, so all those groups are known at the start, and a card whose
 * every group has lost a member can never leave.
 */
export function testOfDoom(start) {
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

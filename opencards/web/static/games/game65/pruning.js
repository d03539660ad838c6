// A test that shows without search that a position of game 65 is lost.

import { cellsOf } from "../../rules/cards.js";
import { completes, gapsAt, lineRule, linesAmong } from "./lines.js";
import { mayCover } from "./rules.js";

/**
 * A card leaves in a line, of which at most one card was carried there, or under the card that makes one.
 * Under every option a part of a line is a line, so the shortest are enough. Cards that stay never move, so
 * all those groups are known at the start, and a card whose every group has lost a member can never leave.
 */
export function testOfDoom(start) {
  const { at } = start;
  const cells = cellsOf(start);
  const cards = cells.filter((cell) => at[cell]);
  const rule = lineRule(start.options);
  const groups = linesAmong(at, rule).filter((line) => line.length === rule.shortest);
  for (const target of cells) {
    for (const row of gapsAt(at, target, rule)) {
      for (const source of cards.filter((cell) => completes(at, row, cell, target, rule))) {
        groups.push([...row.filter((cell) => cell !== target), source]);
        if (at[target] && mayCover(start)) groups.push([...row, source]);
      }
    }
  }
  const ways = cards.map((card) => [card, groups.filter((group) => group.includes(card))]);
  return (now) =>
    ways.some(([card, own]) => now.at[card] && !own.some((group) => group.every((cell) => now.at[cell])));
}

// Game 52 as scenes and words.

import { cardChip, cardName } from "../board/card.js";
import { cellName, cellNamed, cellsOf } from "../rules/cards.js";
import { astrayCells, isAstray, liftsOf, ownerOf, play, playsFromHand } from "../rules/game52.js";
import { phrase, t } from "../text/language.js";

export function scene(position) {
  const { files, ranks, at } = position;
  const spots = {};
  for (const cell of cellsOf(position)) {
    const [card, print] = [at[cell], ownerOf(position, cell)];
    const atHome = card && !isAstray(position, cell);
    const note = card ? t(atHome ? "cell.atHome" : "cell.astray") : t("cell.homeOf", { card: cardName(print) });
    spots[cellName(cell)] = { card, look: atHome ? "solid" : "", print, note };
  }
  const racks = ["stock", "hand"].map((name) => {
    position[name].forEach((card, n) => (spots[`${name}:${n}`] = { card }));
    return { name, label: t(`rack.${name}`), size: position[name].length };
  });
  return { files, ranks, spots, racks };
}

export function score(position) {
  const home = position.at.filter(Boolean).length - astrayCells(position).length;
  return t("score.52", { home, total: 8 * position.ranks });
}

/** Where a card that can be played lies. */
export const spotOfPlayable = (position, card) =>
  playsFromHand(position, card) ? `hand:${position.hand.indexOf(card)}` : "stock:0";

/** Where a card lies once it has gone to `target`. */
export const spotOfLanded = (after, card, target) => cellName(target) ?? `hand:${after.hand.lastIndexOf(card)}`;

export function pointers(position, move) {
  const lifts = liftsOf(move).map((lift) => lift.map(cellName));
  const spots = [spotOfPlayable(position, move.card), move.to, ...lifts.flat()];
  return { spots: spots.filter(Boolean), arrows: lifts.filter(([, target]) => target) };
}

export function effects(position, move) {
  const after = play(position, move);
  const first = [spotOfPlayable(position, move.card), spotOfLanded(after, move.card, cellNamed(move.to))];
  const lifts = liftsOf(move).map(([from, to]) => [cellName(from), spotOfLanded(after, position.at[from], to)]);
  return { flights: [first, ...lifts] };
}

export function describe(position, move) {
  const lift = ([from, to]) => {
    const values = { card: cardChip(position.at[from]), from: cellName(from), to: cellName(to) };
    return [" ", phrase(to === null ? "step.liftToHand" : "step.lift", values)];
  };
  const first = phrase(move.to ? "step.place" : "step.keep", { card: cardChip(move.card), to: move.to });
  return [first, liftsOf(move).map(lift)];
}

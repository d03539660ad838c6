// Game 52 as scenes and words.

import { cardChip, cardName } from "../../board/card.js";
import { cellName, cellNamed, cellsOf, faceOf } from "../../rules/cards.js";
import { astrayCells, isAstray, liftsOf, ownerOf, placeInHand, play } from "./rules.js";
import { phrase, t } from "../../language.js";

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
  placeInHand(position, card) < 0 ? "stock:0" : `hand:${placeInHand(position, card)}`;

/** Where a card lies once it has gone to `target`. */
export const spotOfLanded = (after, card, target) => cellName(target) ?? `hand:${after.hand.map(faceOf).lastIndexOf(faceOf(card))}`;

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

/** The defaults of the options that the rules in brief depend on. */
export const usual = { chain: "no" };

export const kindOfLoss = ({ kind, lifters }) => (lifters.length ? kind : "stranded");

export const lessons = [
  { code: "52:10R.10G1B10B.10Y1R,stock=1Y1G" },
  { code: "52:10B.10G1B.1G10Y1R,stock=1Y10R" },
  { code: "52:10G.10R.10B1G10Y1R,stock=1Y1B", guided: true },
  { code: "52:.20Y.20B.10B.10R/20R.20G.10Y.10G.,stock=2B1Y2G1G2Y1B2R1R" },
];

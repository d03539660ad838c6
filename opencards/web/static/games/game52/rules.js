// Game 52: every card home. A move is the JSON of the command line: { card, to, lift, lift_to, chain }.
// As a target, null is the hand.

import { cellName, cellNamed, cellsOf, faceOf, hasZero, ray, suitOf, valueOf } from "../../rules/cards.js";

export const HAS_STOCK = true;

export const NEIGHBOURS = Array.from({ length: 64 }, (_, cell) =>
  [[0, -1], [-1, 0], [1, 0], [0, 1]].flatMap((way) => ray(cell, ...way).slice(0, 1)),
);

/** The face of the cards whose home `cell` is. */
export function ownerOf({ options: { suits = "RYGBBGYR" } }, cell) {
  const [rank, file] = [cell >> 3, cell & 7];
  return rank + 1 + suits[suits.length === 8 ? file : 8 * (7 - rank) + file];
}

export function homesOf(position, card) {
  const rank = Array.from({ length: 8 }, (_, file) => 8 * (valueOf(card) - 1) + file);
  return rank.filter((cell) => ownerOf(position, cell) === faceOf(card));
}

export const isAstray = (position, cell) =>
  Boolean(position.at[cell]) && faceOf(position.at[cell]) !== ownerOf(position, cell);

export const astrayCells = (position) => cellsOf(position).filter((cell) => isAstray(position, cell));

export const isSolved = (position) =>
  !position.stock.length && !position.hand.length && !astrayCells(position).length;

/** Every cell has one card somewhere. */
export function hasItsCards(position) {
  const { at, stock, hand } = position;
  const cards = [...at.filter(Boolean), ...stock, ...hand].map(faceOf);
  return position.files === 8 && String(cards.sort()) === String(cellsOf(position).map((cell) => ownerOf(position, cell)).sort());
}

/** The card's empty homes, or else the hand. */
export function placesFor(position, card) {
  const empty = homesOf(position, card).filter((cell) => !position.at[cell]);
  return empty.length ? empty : [null];
}

/** Where in the hand the card is played from, or -1. A move may name the twin of the card that is held. */
export const placeInHand = (position, card) =>
  placesFor(position, card)[0] === null ? -1 : position.hand.map(faceOf).indexOf(faceOf(card));

/** The cards in hand that have an empty home, one of each pair of twins; or else the top of the stock. */
export function playableCards(position) {
  if (position.options.end === "stock" && !position.stock.length) return [];
  const ready = position.hand.filter((card) => placeInHand(position, card) >= 0);
  const distinct = ready.filter((card, n) => !n || faceOf(card) !== faceOf(ready[n - 1]));
  return distinct.length ? distinct : position.stock.slice(0, 1);
}

/** The cells from which one card must be lifted, now that a card has gone to `landed`. */
export function liftable(position, landed, liftsMade) {
  if (landed === null || (liftsMade && position.options.chain !== "yes")) return [];
  return NEIGHBOURS[landed].filter((cell) => isAstray(position, cell));
}

// The referee's order, so that both spell a position with the same code.
const rankInHand = (card) => 1000 * valueOf(card) + 2 * suitOf(card).charCodeAt(0) + hasZero(card);

const changed = (at, cell, card) => Object.assign([...at], { [cell]: card });

function withCard(position, card, target) {
  if (target === null) {
    return { ...position, hand: [...position.hand, card].sort((a, b) => rankInHand(a) - rankInHand(b)) };
  }
  return { ...position, at: changed(position.at, target, card) };
}

export function placed(position, card, target) {
  const { hand, stock } = position;
  const held = placeInHand(position, card);
  if (held < 0) return withCard({ ...position, stock: stock.slice(1) }, stock[0], target);
  return withCard({ ...position, hand: hand.filter((_, n) => n !== held) }, hand[held], target);
}

export const lifted = (position, source, target) =>
  withCard({ ...position, at: changed(position.at, source, null) }, position.at[source], target);

/** `lifts` are pairs of a source and a target. */
export function moveOf(card, target, lifts) {
  const [first, ...chain] = lifts.map(([from, to]) => ({ lift: cellName(from), lift_to: cellName(to) }));
  return { card, to: cellName(target), lift: null, lift_to: null, ...first, ...(chain.length && { chain }) };
}

export const liftsOf = (move) =>
  (move.lift ? [move, ...(move.chain ?? [])] : []).map((link) => [cellNamed(link.lift), cellNamed(link.lift_to)]);

function* waysToLift(position, landed, made) {
  const sources = liftable(position, landed, made.length);
  if (!sources.length) yield made;
  for (const source of sources) {
    for (const target of placesFor(position, position.at[source])) {
      yield* waysToLift(lifted(position, source, target), target, [...made, [source, target]]);
    }
  }
}

export function* legalMoves(position) {
  for (const card of playableCards(position)) {
    for (const target of placesFor(position, card)) {
      for (const lifts of waysToLift(placed(position, card, target), target, [])) yield moveOf(card, target, lifts);
    }
  }
}

export function isLegal(position, move) {
  let landed = cellNamed(move.to);
  if (!playableCards(position).map(faceOf).includes(faceOf(move.card))) return false;
  if (!placesFor(position, move.card).includes(landed)) return false;
  let now = placed(position, move.card, landed);
  const lifts = liftsOf(move);
  for (const [made, [source, target]] of lifts.entries()) {
    if (!liftable(now, landed, made).includes(source) || !placesFor(now, now.at[source]).includes(target)) return false;
    [now, landed] = [lifted(now, source, target), target];
  }
  return !liftable(now, landed, lifts.length).length;
}

/** The position after a legal move. */
export const play = (position, move) =>
  liftsOf(move).reduce((now, lift) => lifted(now, ...lift), placed(position, move.card, cellNamed(move.to)));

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

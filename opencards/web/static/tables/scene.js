// What the server sends, as the board takes it. A step is a move with the cards that it concerns.

import { cellName, cellsOf, hasZero } from "../rules/cards.js";

export function sceneOf(look, picture) {
  const { files, ranks } = picture;
  const spots = Object.fromEntries(cellsOf(picture).map(cellName).map((name) => [name, look.spot(picture, name)]));
  return { files, ranks, spots, racks: look.racks?.(picture, spots) };
}

/** A person who plays north against the computer sees the board from that side. */
export const isFlipped = (look, { seats }) => Boolean(look.sides) && seats[0] !== "human" && seats[1] === "human";

export const cardOf = ({ card, owner }) => card ?? (owner === null ? "back" : "king");

/** North's cards are coloured, and the second deck's zero shows where it is scored. */
export const lookOfPiece = ({ options }, { card, owner }) =>
  owner === 1 ? "solid" : options.scoring === "values-with-zeros" && card && hasZero(card) ? "zero" : "";

const endsOf = ({ move, from }) => [move.from ?? from, move.to ?? move.lift_to];

/** The cells that a step touches, and its arrow if it has one. */
export function pointersOf(step) {
  const [from, to] = endsOf(step);
  const spots = [from, to, step.move.turn, ...Object.keys(step.removed)].filter(Boolean);
  return { spots, arrows: from && to && from !== to ? [[from, to]] : [] };
}

export function effectsOf(state, step, dragged = false) {
  const [from, to] = endsOf(step);
  const vanishing = Object.entries(step.removed).map(([spot, piece]) => [spot, cardOf(piece), lookOfPiece(state, piece)]);
  return { flights: from && to && !dragged ? [[from, to]] : [], vanishing };
}

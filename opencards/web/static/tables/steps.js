// A step is a move with the cards that it concerns, as the server sends it. Here it becomes marks and words.

import { cardChip } from "../board/card.js";
import { h } from "../dom.js";
import { phrase, t } from "../language.js";

export const cardOf = ({ card, owner }) => card ?? (owner === null ? "back" : "king");
export const ownersLook = ({ owner }) => (owner === 1 ? "solid" : "");

const endsOf = ({ move, from }) => [move.from ?? from, move.to ?? move.lift_to];

/** The cells that a step touches, and its arrow if it has one. */
export function pointersOf(step) {
  const [from, to] = endsOf(step);
  const spots = [from, to, step.move.turn, ...Object.keys(step.removed)].filter(Boolean);
  return { spots, arrows: from && to && from !== to ? [[from, to]] : [] };
}

export function effectsOf(step, dragged) {
  const [from, to] = endsOf(step);
  const vanishing = Object.entries(step.removed).map(([spot, piece]) => [spot, cardOf(piece), ownersLook(piece)]);
  return { flights: from && to && !dragged ? [[from, to]] : [], vanishing };
}

/** In its owner's colours, as on the board. */
function chipOf(piece) {
  if (!piece.card) return t("card.king");
  const chip = cardChip(piece.card);
  chip.classList.toggle("solid", Boolean(ownersLook(piece)));
  return chip;
}

export const chipsOf = (pieces) => h("span", { class: "chips" }, pieces.map(chipOf));

/** A list of clauses with no subject, so that it serves for a move that was made and for one that is advised. */
export function stepText({ move, piece, removed, shown, covered, decoy }) {
  if (move.resign) return t("did.resign");
  const [gone, to] = [Object.values(removed), move.to ?? move.lift_to];
  const values = { card: piece && chipOf(piece), from: move.from, to, cell: move.turn };
  const taken = gone.some(({ down }) => down) ? t(decoy ? "did.decoy" : "did.king") : phrase("did.take", { cards: chipsOf(gone) });
  const clauses = [
    piece && phrase(move.from ? "did.move" : to ? "did.place" : "did.keep", values),
    gone.length > 0 && taken,
    covered && phrase("did.cover", { card: chipOf(covered) }),
    move.turn && [phrase(piece ? "did.lift" : "did.turn", values), shown && [" — ", cardChip(shown)]],
  ].filter(Boolean);
  if (!clauses.length) return t(move.turn === null ? "did.leave" : "did.pass");
  return clauses.map((clause, n) => [n > 0 && ", ", clause]);
}

export function hintText(hint) {
  if (hint.move.turn && !hint.piece) return t("advice.turn", { cell: hint.move.turn });
  const proved = hint.wins_in ? t("advice.winsIn", { count: hint.wins_in }) : hint.loses_in && t("advice.losesIn", { count: hint.loses_in });
  return [phrase("advice.move", { move: stepText(hint) }), " ", proved];
}

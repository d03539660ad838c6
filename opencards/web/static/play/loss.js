// The reason for a loss, from the solver's witness: in words, and marked on the board.

import { cardChip } from "../board/card.js";
import { phrase, t } from "../language.js";
import { lookOf } from "./games.js";

export function lossText(position, witness) {
  if (!witness) return t("loss.searched");
  const cards = witness.cells.map((cell, n) => ({ key: "words.card_on", values: { card: cardChip(witness.cards[n]), cell } }));
  const look = lookOf(position);
  const caveat = look.caveatOfLoss(position, witness);
  const reason = phrase(`loss.${position.game}.${look.kindOfLoss(witness)}`, { cards, lifters: witness.lifters });
  return [caveat && `${caveat} `, reason];
}

export const lossMarks = (witness) => (witness ? { stuck: witness.cells, lifter: witness.lifters } : {});

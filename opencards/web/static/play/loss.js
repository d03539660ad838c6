// The reason for a loss, from the solver's witness: in words, and marked on the board.

import { cardChip } from "../board/card.js";
import { phrase, t } from "../language.js";
import { lookOf } from "./games.js";

export function lossText({ game }, witness) {
  if (!witness) return t("loss.searched");
  const cards = witness.cells.map((cell, n) => ({ key: "words.card_on", values: { card: cardChip(witness.cards[n]), cell } }));
  const kind = lookOf({ game }).kindOfLoss(witness);
  const reason = phrase(`loss.${game}.${kind}`, { cards, lifters: witness.lifters });
  return [witness.after_compulsory_takes && `${t("loss.afterTakes")} `, reason];
}

export const lossMarks = (witness) => (witness ? { stuck: witness.cells, lifter: witness.lifters } : {});

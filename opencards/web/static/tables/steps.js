// Cards and steps in words.

import { chipWith } from "../board/card.js";
import { h } from "../dom.js";
import { phrase, t } from "../language.js";
import { lookOfPiece } from "./scene.js";

/** As on the board. A message takes an array for a list, so whatever has several parts goes into it as one element. */
export const chipOf = (state, piece) => (piece.card ? chipWith(lookOfPiece(state, piece), piece.card) : t("card.king"));
export const chipsOf = (state, pieces) => h("span", { class: "chips" }, pieces.map((piece) => chipOf(state, piece)));

const valuesOf = (state, { move, piece, removed }) => ({
  card: piece && chipOf(state, piece),
  cards: chipsOf(state, Object.values(removed)),
  from: move.from,
  to: move.to ?? move.lift_to,
  cell: move.turn,
});

/** A move that was made, in short clauses for the log. */
export function stepText(state, step) {
  const [{ move, piece, removed, shown, covered, decoy }, values] = [step, valuesOf(state, step)];
  const gone = Object.values(removed);
  const clauses = [
    piece && phrase(move.from ? "did.move" : values.to ? "did.place" : "did.keep", values),
    covered && phrase("did.cover", { card: chipOf(state, covered) }),
    gone.length > 0 && (gone.some(({ down }) => down) ? t(decoy ? "did.decoy" : "did.king") : phrase("did.take", values)),
    move.turn && [phrase(piece ? "did.lift" : "did.turn", values), shown && [" — ", chipOf(state, { card: shown })]],
  ].filter(Boolean);
  if (!clauses.length) return t(move.resign ? "did.resign" : move.turn === null ? "did.leave" : "did.pass");
  return clauses.map((clause, n) => [n > 0 && ", ", clause]);
}

/** A move that is advised, in sentences. */
export function hintText(state, step) {
  const [{ move, piece, covered, wins_in: wins, loses_in: loses }, values] = [step, valuesOf(state, step)];
  const sentences = [
    piece && phrase(!piece.card ? "advice.king" : move.from ? "advice.move" : values.to ? "step.place" : "step.keep", values),
    covered && phrase("step.covered", { card: chipOf(state, covered) }),
    move.take && phrase("advice.take", values),
    move.turn && t(state.options.face === "stock" ? "advice.lift" : "advice.turn", values),
    !piece && !move.take && !move.turn && t(move.turn === null ? "advice.leave" : "advice.pass"),
    wins ? t("advice.winsIn", { count: wins }) : loses && t("advice.losesIn", { count: loses }),
  ];
  return sentences.filter(Boolean).map((sentence, n) => [n > 0 && " ", sentence]);
}

// Players, moves, results and refusals in words.

import { cardChip } from "../board/card.js";
import { h } from "../dom.js";
import { listed, phrase, t } from "../text/language.js";
import { failureText } from "../widgets.js";

export const isDuel = ({ game }) => game !== 65 && game !== 52;
export const sideName = (seat) => t(`side.${seat}`);
export const seatName = (state, seat) => (isDuel(state) ? sideName(seat) : t("seat.player", { number: seat + 1 }));

const chipOf = (piece) => (piece.card ? cardChip(piece.card) : t("card.king"));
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

export function scoreText(state, seat) {
  const count = state.scores[seat];
  if (state.seats.length === 1) {
    return t(`score.${state.game}`, { count, home: count, total: state.files * state.ranks });
  }
  return t({ 65: "tally.taken", 52: "tally.cost", 48: "tally.points" }[state.game] ?? "tally.cards", { count });
}

export function resultOf(state) {
  const { game, outcome, winners, seats, ending } = state;
  if (outcome === "solved") return { title: t(`won.${game}`), tone: "good" };
  if (outcome === "lost") return { title: t("end.over"), text: [t(`lost.${game}`), " ", scoreText(state, 0), "."] };
  const text = t(`end.${ending ?? game}`);
  if (!winners.length) return { title: t("end.draw"), text };
  const humanWins = winners.some((seat) => seats[seat] === "human");
  const alone = seats.filter((name) => name === "human").length === 1;
  const names = listed(winners.map((seat) => seatName(state, seat))).join("");
  const title = alone && humanWins && winners.length === 1 ? t("end.you") : t(winners.length > 1 ? "end.winners" : "end.winner", { names });
  return { title, text, tone: humanWins ? "good" : "" };
}

/** The referee's reason in the player's language, or else in the referee's own words. */
export function refusalText(error) {
  if (!error.reason) return failureText(error);
  const { key, card, other, cell, cells } = error.reason;
  const chips = { card: card && cardChip(card), other: other && cardChip(other) };
  return phrase(`why.${key}`, { ...chips, cell, cells: cells && listed(cells.split(" or ")) });
}

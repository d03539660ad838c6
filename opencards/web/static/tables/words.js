// Players, results and refusals in words.

import { cardChip } from "../board/card.js";
import { phrase, t } from "../language.js";
import { failureText } from "../widgets.js";
import { servedLookOf } from "./games.js";

export const seatName = (state, seat) => t(servedLookOf(state).sides ? `side.${seat}` : "seat.player", { number: seat + 1 });

export function scoreText(state, seat) {
  const count = state.scores[seat];
  if (state.seats.length === 1) {
    return t(`score.${state.game}`, { count, home: count, total: state.files * state.ranks });
  }
  return t(servedLookOf(state).tally, { count });
}

export function resultOf(state) {
  const { game, outcome, winners, seats, ending } = state;
  if (outcome === "solved") return { title: t(`won.${game}`), tone: "good" };
  if (outcome === "lost") return { title: t("end.over"), text: [t(`lost.${game}`), " ", scoreText(state, 0), "."] };
  const text = t(`end.${ending ?? game}`);
  if (!winners.length) return { title: t("end.draw"), text };
  const humanWins = winners.some((seat) => seats[seat] === "human");
  const alone = seats.filter((name) => name === "human").length === 1;
  const names = winners.map((seat) => seatName(state, seat));
  const title = alone && humanWins && winners.length === 1 ? t("end.you") : t(winners.length > 1 ? "end.winners" : "end.winner", { names });
  return { title, text, tone: humanWins ? "good" : "" };
}

/** The referee's reason as it is put to players, or else in the referee's own words. */
export function refusalText(error) {
  if (!error.refusal?.reason) return failureText(error);
  const { key, card, other, cell, cells } = error.refusal.reason;
  const chips = { card: card && cardChip(card), other: other && cardChip(other) };
  return phrase(`why.${key}`, { ...chips, cell, cells: cells?.split(" or ") });
}

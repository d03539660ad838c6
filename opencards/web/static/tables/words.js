// Players, moves, results and refusals in words.

import { told } from "../board/card.js";
import { h } from "../dom.js";
import { capitalised, phrase, say, t } from "../language.js";
import { failureText } from "../widgets.js";
import { servedLookOf } from "./games.js";
import { chipOf, chipsOf, stepText } from "./steps.js";

export const seatName = (state, seat) => t(servedLookOf(state).sides ? `side.${seat}` : "seat.player", { number: seat + 1 });

export const moveText = (state, step) => [state.seats.length > 1 && h("b", {}, seatName(state, step.seat), ": "), stepText(state, step)];

/** What a step has won, in a sentence, or nothing. */
export function newsOf(state, { seat, removed, covered, decoy }) {
  const [name, gone] = [seatName(state, seat), Object.values(removed)];
  if (gone.some(({ down }) => down)) return say(decoy ? "news.decoy" : "news.king", { name });
  if (gone.length) return say(gone[0].owner === null ? "news.take" : "news.capture", { name, cards: chipsOf(state, gone) });
  return covered && say("news.cover", { name, cards: chipsOf(state, [covered]) });
}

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
  const text = t(`end.${ending ?? game}`, { name: seatName(state, winners.includes(0) ? 1 : 0) });
  if (!winners.length) return { title: t("end.draw"), text };
  const humanWins = winners.some((seat) => seats[seat] === "human");
  const alone = seats.filter((name) => name === "human").length === 1;
  const names = winners.map((seat) => seatName(state, seat));
  const title = alone && humanWins && winners.length === 1 ? t("end.you") : t(winners.length > 1 ? "end.winners" : "end.winner", { names });
  return { title, text, tone: humanWins ? "good" : "" };
}

/** The referee's reason as it is put to players, or else in the referee's own words. */
export function refusalText(error, state = { options: {} }) {
  const { reason, message } = error.refusal ?? {};
  if (!message) return failureText(error);
  if (!reason) return [told(message).map((part, n) => (n === 0 && part ? capitalised(part) : part)), "."];
  const { key, card, other, cell, cells } = reason;
  const chips = { card: card && chipOf(state, { card }), other: other && chipOf(state, { card: other }) };
  const fuller = servedLookOf(state)?.why?.[key]?.(message.values, chips, state);
  return fuller ?? phrase(`why.${key}`, { ...chips, cell, cells: cells?.split(" or ") });
}

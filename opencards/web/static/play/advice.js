// What the table says when the player asks for help. Each answer is { text, tone, actions, marks }.

import { cardChip } from "../board/card.js";
import { phrase, saying, t } from "../language.js";
import { lastWinnable, solve } from "../search/oracle.js";
import { button } from "../widgets.js";
import { lookOf } from "./games.js";
import { slidesOfMove, slidesOfPlay, slidesOfThoughts } from "./viewer.js";

/** What is offered once a game is lost. */
export const waysBack = (table) => [
  table.history.made > 0 && button("rewind", () => table.consult(rewind), "primary"),
  button("review", () => table.consult(review)),
];

function withoutWin(table, { verdict, witness }) {
  const { position, made } = table.history;
  if (verdict === "unknown") return { text: t("advice.unknown") };
  table.history.countHelp(["verdict"]);
  const text = [t(made ? "advice.lost" : "advice.neverWinnable"), " ", witness && lossText(position, witness)];
  return { text, tone: "bad", actions: waysBack(table), marks: lossMarks(witness) };
}

// Each of these waits for the solver, and gives a function. The table calls that only if the player has
// done nothing meanwhile.

/** It `opens` with its first question, or with the "move". */
export const hint = (opens = "where") => async (table) => {
  const { history } = table;
  const advice = await table.advise(history.position);
  const result = !advice.move && (await solve(history.position));
  return () => {
    if (result) return withoutWin(table, { ...result, verdict: advice.verdict });
    history.countHelp(["verdict", "move"]);
    table.showHint(advice, opens === "move" ? Infinity : 0);
    return null;
  };
};

export async function check(table) {
  const result = await solve(table.history.position);
  return () => {
    if (result.verdict !== "solvable") return withoutWin(table, result);
    table.history.countHelp(["verdict"]);
    return { text: t("advice.winnable"), tone: "good" };
  };
}

export async function rewind(table) {
  const { positions, made } = table.history;
  const { index, certain } = await lastWinnable(positions.slice(0, made + 1));
  return () => {
    if (index < 0) return { text: t(certain ? "advice.neverWinnable" : "advice.unknown"), tone: "bad" };
    table.history.countHelp(["rewind"], { aboutMove: index });
    table.goTo(index);
    return { text: t(certain ? "advice.rewound" : "advice.rewoundUnsure", { count: made - index }), tone: "good" };
  };
}

/** The move that lost, why no win is left after it, and the move that was right, with its reasons. */
async function review(table) {
  const { positions, moves, made } = table.history;
  const { index, certain } = await lastWinnable(positions.slice(0, made + 1));
  if (!certain) return () => ({ text: t("advice.unknown"), actions: waysBack(table) });
  const [before, after] = [positions[index], positions[index + 1]];
  const [right, lost] = await Promise.all([before && table.advise(before), table.advise(after)]);
  const slideOf = (move, key) => (move ? slidesOfMove(before, move).map((slide) => ({ ...slide, text: saying(key, { number: index + 1 }) })) : []);
  const slides = [...slideOf(moves[index], "review.lost"), ...slidesOfThoughts(after, lost.thoughts), ...slideOf(right?.move, "review.better")];
  return () => {
    table.history.countHelp(["rewind"], { aboutMove: Math.max(0, index), always: true });
    table.watch({ title: saying(before ? "review" : "advice.neverWinnable"), slides, rewinds: Boolean(before) });
    return { text: t(before ? "advice.lost" : "advice.neverWinnable"), tone: "bad", actions: waysBack(table) };
  };
}

/** From the present position if that has a win to show, and otherwise from the start. */
export async function solution(table) {
  const { history } = table;
  let start = history.position;
  let result = await solve(start);
  if (!result.moves.length) result = await solve((start = history.positions[0]));
  return () => {
    if (result.verdict !== "solvable") {
      return { text: t(result.verdict === "unknown" ? "advice.unknown" : "advice.neverWinnable"), tone: "bad" };
    }
    history.reveal();
    const title = saying(start === history.positions[0] ? "viewer.fromStart" : "viewer.fromHere");
    table.watch({ title, slides: slidesOfPlay(start, result.moves) }, true);
    return null;
  };
}

export function lossText(position, witness) {
  if (!witness) return t("loss.searched");
  const cards = witness.cells.map((cell, n) => ({ key: "words.card_on", values: { card: cardChip(witness.cards[n]), cell } }));
  const look = lookOf(position);
  const caveat = look.caveatOfLoss(position, witness);
  const reason = phrase(`loss.${position.game}.${look.kindOfLoss(witness)}`, { cards, lifters: witness.lifters });
  return [caveat && `${caveat} `, reason];
}

export const lossMarks = (witness) => (witness ? { stuck: witness.cells, lifter: witness.lifters } : {});

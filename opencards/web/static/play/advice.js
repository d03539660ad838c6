// What the table says when the player asks for help. Each answer is { text, tone, actions, marks }.

import { lastWinnable, solve } from "../search/oracle.js";
import { t } from "../language.js";
import { button } from "../widgets.js";
import { lookOf } from "./games.js";
import { lossMarks, lossText } from "./loss.js";

export const rewindButton = (table) => button("rewind", () => table.consult(rewind), "primary");

function withoutWin(table, { verdict, witness }) {
  const { position, made } = table.history;
  if (verdict === "unknown") return { text: t("advice.unknown") };
  table.history.countHelp("verdict");
  const text = [t(made ? "advice.lost" : "advice.neverWinnable"), " ", witness && lossText(position, witness)];
  return { text, tone: "bad", actions: [made > 0 && rewindButton(table)], marks: lossMarks(witness) };
}

// Each of these waits for the solver, and gives a function. The table calls that only if the player has
// done nothing meanwhile.

export async function hint(table) {
  const { history } = table;
  const result = await solve(history.position);
  return () => {
    if (result.verdict !== "solvable") return withoutWin(table, result);
    history.countHelp("verdict", "move");
    table.hinted = result.moves[0];
    return { text: lookOf(history.position).describe(history.position, table.hinted), tone: "hint" };
  };
}

export async function check(table) {
  const result = await solve(table.history.position);
  return () => {
    if (result.verdict !== "solvable") return withoutWin(table, result);
    table.history.countHelp("verdict");
    return { text: t("advice.winnable"), tone: "good" };
  };
}

export async function rewind(table) {
  const { positions, made } = table.history;
  const { index, certain } = await lastWinnable(positions.slice(0, made + 1));
  return () => {
    if (index < 0) return { text: t(certain ? "advice.neverWinnable" : "advice.unknown"), tone: "bad" };
    table.history.countHelp("rewind");
    table.goTo(index);
    return { text: t(certain ? "advice.rewound" : "advice.rewoundUnsure", { count: made - index }), tone: "good" };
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
    table.watch(start, result.moves, t(start === history.positions[0] ? "viewer.fromStart" : "viewer.fromHere"));
    return null;
  };
}

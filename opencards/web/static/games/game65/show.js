// Game 65 as scenes and words.

import { cardChip } from "../../board/card.js";
import { h } from "../../dom.js";
import { phrase, saying, t } from "../../language.js";
import { cellName, cellNamed, cellsOf } from "../../rules/cards.js";
import { kindOfLine, lineRule, linesAmong } from "./lines.js";
import { shifted } from "./rules.js";

export function scene({ files, ranks, at }) {
  const spots = cellsOf({ files, ranks }).map((cell) => [cellName(cell), { card: at[cell] }]);
  return { files, ranks, spots: Object.fromEntries(spots) };
}

export const score = ({ at }) => saying("score.65", { count: at.filter(Boolean).length });

const landed = ({ at }, move) => shifted(at, cellNamed(move.from), cellNamed(move.to));

/** How to point a move out on the position before it. */
export const pointers = (_, { from, to, take }) => ({
  spots: from ? [from, ...take] : take,
  arrows: from ? [[from, to]] : [],
});

export function effects(position, move) {
  const at = landed(position, move);
  const vanishing = move.take.map((spot) => [spot, at[cellNamed(spot)]]);
  return { flights: move.from ? [[move.from, move.to]] : [], vanishing };
}

export function describe(position, move) {
  const at = landed(position, move);
  const cells = move.take.map(cellNamed);
  const cards = cells.map((cell) => at[cell]);
  const rule = lineRule(position.options);
  const lines = linesAmong(at.map((card, cell) => (cells.includes(cell) ? card : null)), rule);
  const kind = lines.some((line) => line.length === cells.length) ? kindOfLine(cards, rule) : "cluster";
  const values = { ...move, cards: h("span", { class: "chips" }, cards.map(cardChip)), cells: move.take.join(" "), kind: t(`line.${kind}`) };
  return move.from
    ? phrase("step.shift", { ...values, card: cardChip(at[cellNamed(move.to)]) })
    : phrase("step.take", values);
}

/** The defaults of the options that the rules in brief depend on. */
export const usual = { overlay: "no" };

export const caveatOfLoss = (_, witness) => witness.after_compulsory_takes && t("loss.afterTakes");
export const kindOfLoss = ({ kind }) => kind;

const LINES = { suit: ["2G", "7G", "4G"], value: ["5R", "5B", "5Y"], run: ["4Y", "5R", "6B"] };

export const examples = () =>
  h("ul", { class: "examples" }, Object.entries(LINES).map(([kind, cards]) => h("li", {}, h("span", {}, cards.map(cardChip)), t(`line.${kind}`))));

// Game 65 as scenes and words.

import { cardChip } from "../board/card.js";
import { h } from "../dom.js";
import { cellName, cellNamed, cellsOf } from "../rules/cards.js";
import { shifted } from "../rules/game65.js";
import { kindOfLine, linesAmong } from "../rules/lines.js";
import { phrase, t } from "../text/language.js";

export function scene({ files, ranks, at }) {
  const spots = cellsOf({ files, ranks }).map((cell) => [cellName(cell), { card: at[cell] }]);
  return { files, ranks, spots: Object.fromEntries(spots) };
}

export const score = ({ at }) => t("score.65", { count: at.filter(Boolean).length });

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
  const lines = linesAmong(at.map((card, cell) => (cells.includes(cell) ? card : null)));
  const kind = lines.some((line) => line.length === cells.length) ? kindOfLine(cards) : "cluster";
  const values = { ...move, cards: h("span", { class: "chips" }, cards.map(cardChip)), cells: move.take.join(" "), kind: t(`line.${kind}`) };
  return move.from
    ? phrase("step.shift", { ...values, card: cardChip(at[cellNamed(move.to)]) })
    : phrase("step.take", values);
}

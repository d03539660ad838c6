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

/** "suit", "value" or "run" if a move takes one line, and otherwise "cluster". */
function kindOfTake(position, move) {
  const [at, cells, rule] = [landed(position, move), move.take.map(cellNamed), lineRule(position.options)];
  const lines = linesAmong(at.map((card, cell) => (cells.includes(cell) ? card : null)), rule);
  return lines.some((line) => line.length === cells.length) ? kindOfLine(cells.map((cell) => at[cell]), rule) : "cluster";
}

export function describe(position, move) {
  const at = landed(position, move);
  const cards = h("span", { class: "chips" }, move.take.map((spot) => cardChip(at[cellNamed(spot)])));
  const values = { ...move, cards, cells: move.take.join(" "), kind: t(`line.${kindOfTake(position, move)}`) };
  if (!move.from) return phrase("step.take", values);
  const covered = position.at[cellNamed(move.to)];
  return [phrase("step.shift", { ...values, card: cardChip(at[cellNamed(move.to)]) }), covered && [" ", phrase("step.covered", { card: cardChip(covered) })]];
}

/** The lesson that teaches a rule of reasoning, where it has another name. */
export const LESSONS = { waiting: "blocked", queue: "blocked", two_for_two: "partners", take: "only_way" };

export const lessonOfMove = (position, move) => kindOfTake(position, move) === "cluster" && "joined";

/** The defaults of the options that the rules in brief depend on. */
export const usual = { overlay: "no" };

export const caveatOfLoss = (_, witness) => witness.after_compulsory_takes && t("loss.afterTakes");
export const kindOfLoss = ({ kind }) => kind;

const LINES = { suit: ["2G", "7G", "4G", "1G", "5G"], value: ["5R", "5B", "5Y", "5G", "5R"], run: ["4Y", "5R", "6B", "7G", "8Y"] };

/** One of each kind of line that the options allow, as short as they allow. */
export function examples(options = {}) {
  const { kinds, shortest } = lineRule(options);
  return h("ul", { class: "examples" }, kinds.map((kind) => h("li", {}, h("span", {}, LINES[kind].slice(0, shortest).map(cardChip)), t(`line.${kind}`))));
}

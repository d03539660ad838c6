// Lines and clusters. Both are arrays of cells in rising order; `at` gives each cell's card, or null.

import { ray, suitOf, valueOf } from "../../rules/cards.js";

const CELLS = [...Array(64).keys()];
const WAYS = [[1, 0], [-1, 1], [0, 1], [1, 1]];
const RAYS = CELLS.map((cell) => WAYS.map((way) => ray(cell, ...way)).filter((cells) => cells.length >= 2));

export const TRIPLES = RAYS.flatMap((rays, cell) => rays.map((cells) => [cell, cells[0], cells[1]]));
const TRIPLES_THROUGH = CELLS.map((cell) => TRIPLES.filter((triple) => triple.includes(cell)));

/** "value", "suit" or "run" for three or more cards that form a line, and otherwise null. */
export function kindOfLine(cards) {
  const step = valueOf(cards[1]) - valueOf(cards[0]);
  const even = cards.every((card, n) => valueOf(card) === valueOf(cards[0]) + n * step);
  if (even && step === 0) return "value";
  if (cards.every((card) => suitOf(card) === suitOf(cards[0]))) return "suit";
  return even && Math.abs(step) === 1 ? "run" : null;
}

/** Every line, the parts of longer ones too. */
export function linesAmong(at) {
  const lines = [];
  for (const start of CELLS) {
    if (!at[start]) continue;
    for (const beyond of RAYS[start]) {
      if (!at[beyond[0]]) continue;
      for (let length = 2; at[beyond[length - 1]]; length++) {
        const line = [start, ...beyond.slice(0, length)];
        if (!kindOfLine(line.map((cell) => at[cell]))) break;
        lines.push(line);
      }
    }
  }
  return lines;
}

/** The rows of three through `cell` whose other two cells hold cards. */
export const gapsAt = (at, cell) =>
  TRIPLES_THROUGH[cell].filter((triple) => triple.every((each) => each === cell || at[each]));

/** Whether the card on `source` would make `triple` a line from `target`. */
export const completes = (at, triple, source, target) =>
  !triple.includes(source) && kindOfLine(triple.map((cell) => at[cell === target ? source : cell])) !== null;

export const holds = (cells, part) => part.every((cell) => cells.includes(cell));
const meets = (cells, others) => others.some((cell) => cells.includes(cell));
const union = (cells, others) => [...new Set([...cells, ...others])].sort((a, b) => a - b);

export const longestLines = (lines) =>
  lines.filter((line) => !lines.some((other) => other.length > line.length && holds(other, line)));

export function largestCluster(start, lines) {
  const joining = lines.find((line) => meets(start, line) && !holds(start, line));
  return joining ? largestCluster(union(start, joining), lines) : start;
}

/** Each cluster that holds one of the lines `starts`, once. Lazy: there can be astronomically many. */
export function* clusters(starts, lines) {
  const queue = [...starts];
  const seen = new Set(queue.map(String));
  yield* starts;
  for (const cluster of queue) {
    for (const line of lines) {
      if (!meets(cluster, line)) continue;
      const larger = union(cluster, line);
      if (seen.has(String(larger))) continue;
      seen.add(String(larger));
      queue.push(larger);
      yield larger;
    }
  }
}

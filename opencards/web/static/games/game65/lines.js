// Lines and clusters. Both are arrays of cells in rising order; `at` gives each cell's card, or null.

import { ray, suitOf, valueOf } from "../../rules/cards.js";

const CELLS = [...Array(64).keys()];
const WAYS = [[1, 0], [-1, 1], [0, 1], [1, 1]];
const RAYS = CELLS.map((cell) => WAYS.map((way) => ray(cell, ...way)).filter((cells) => cells.length >= 2));

// By length and then by cell: the rows of neighbouring cells that pass through it.
const ROWS = [0, 1, 2, 3, 4, 5].map((length) => {
  const rows = RAYS.flatMap((rays, cell) => rays.map((cells) => [cell, ...cells].slice(0, length)));
  return CELLS.map((cell) => rows.filter((row) => row.length === length && row.includes(cell)));
});

/** What a line is under a position's options. Any `shortest` neighbours within a line are a line too. */
export const lineRule = ({ "shortest-line": shortest = "3", lines = "suit+value+run", wrap = "no" }) => ({
  shortest: Number(shortest),
  kinds: lines.split("+"),
  wrap: wrap === "yes",
  isUsual: shortest === "3" && lines === "suit+value+run" && wrap === "no",
});

/** "value", "suit" or "run" for cards that form a line, and otherwise null. */
export function kindOfLine(cards, { shortest, kinds, wrap }) {
  if (cards.length < shortest) return null;
  const goes = (step) =>
    cards.every((card, n) => {
      const off = valueOf(card) - valueOf(cards[0]) - n * step;
      return (wrap ? off % 8 : off) === 0;
    });
  if (kinds.includes("value") && goes(0)) return "value";
  if (kinds.includes("suit") && cards.every((card) => suitOf(card) === suitOf(cards[0]))) return "suit";
  return kinds.includes("run") && (goes(1) || goes(-1)) ? "run" : null;
}

/** Every line, the parts of longer ones too. */
export function linesAmong(at, rule) {
  const lines = [];
  for (const start of CELLS) {
    if (!at[start]) continue;
    for (const beyond of RAYS[start]) {
      for (let length = 1; at[beyond[length - 1]]; length++) {
        if (length + 1 < rule.shortest) continue;
        const line = [start, ...beyond.slice(0, length)];
        if (!kindOfLine(line.map((cell) => at[cell]), rule)) break;
        lines.push(line);
      }
    }
  }
  return lines;
}

/** The rows through `cell`, as long as the shortest line, whose other cells hold cards. */
export const gapsAt = (at, cell, { shortest }) =>
  ROWS[shortest][cell].filter((row) => row.every((each) => each === cell || at[each]));

/** Whether the card on `source` would make `row` a line from `target`. */
export const completes = (at, row, source, target, rule) =>
  !row.includes(source) && kindOfLine(row.map((cell) => at[cell === target ? source : cell]), rule) !== null;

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

// Game 65: clear the board. A move is the JSON of the command line: { from, to, take }.

import { cellName, cellNamed, cellsOf } from "../../rules/cards.js";
import { clusters, completes, gapsAt, holds, largestCluster, lineRule, linesAmong, longestLines } from "./lines.js";

const isSingle = ({ options }) => options.crossing === "single";
const isForced = ({ options }) => options.removal === "forced";
export const mayCover = ({ options }) => options.overlay === "yes";

export const isSolved = ({ at }) => at.every((card) => !card);

export const moveOf = (source, target, take) => ({
  from: cellName(source),
  to: cellName(target),
  take: take.map(cellName),
});

/** The board once a card has been carried. A take, whose `source` is null, carries none. */
export function shifted(at, source, target) {
  if (source === null) return at;
  const after = [...at];
  [after[target], after[source]] = [at[source], null];
  return after;
}

/** What the options let a move remove, given that it holds one of the lines `starts`. */
function removable(position, starts, lines) {
  if (isSingle(position)) return isForced(position) ? longestLines(starts) : starts;
  if (!isForced(position)) return clusters(starts, lines);
  const largest = starts.map((line) => largestCluster(line, lines));
  return new Map(largest.map((cluster) => [String(cluster), cluster])).values();
}

/**
 * The takes that hold `cell`, once the card on `source` (or null) has come there: the largest and at most
 * `most` - 1 others. `cells` is every cell that any of them, listed or not, could hold.
 */
export function takesThrough(position, source, cell, most) {
  const lines = linesAmong(shifted(position.at, source, cell), lineRule(position.options));
  const starts = lines.filter((line) => line.includes(cell));
  if (!starts.length) return { takes: [], cells: [], complete: true };
  const cells = isSingle(position) ? [...new Set(starts.flat())] : largestCluster(starts[0], lines);
  const takes = isSingle(position) ? [] : [cells];
  let complete = true;
  for (const take of removable(position, starts, lines)) {
    if (take.length === cells.length && !isSingle(position)) continue;
    complete = takes.length < most;
    if (!complete) break;
    takes.push(take);
  }
  return { takes: takes.sort((a, b) => b.length - a.length), cells, complete };
}

/** Why the card on `source` may not go to `target`, as the key of a text, or null if it may. */
export function whyNoShift(position, source, target) {
  const { at } = position;
  const rule = lineRule(position.options);
  if (isForced(position) && linesAmong(at, rule).length) return "illegal.takeFirst";
  if (source === target || (at[target] && !mayCover(position))) return "illegal.occupied";
  const gaps = gapsAt(at, target, rule).filter((row) => !row.includes(source));
  if (gaps.some((row) => completes(at, row, source, target, rule))) return null;
  if (!rule.isUsual) return "illegal.noHouseLine";
  return gaps.length ? "illegal.noLine" : "illegal.noPair";
}

/** Why these cells may not go, or null. It lists no clusters, so any number of them is no trouble. */
export function whyNoTake(position, source, target, take) {
  const at = shifted(position.at, source, target);
  const rule = lineRule(position.options);
  if (source !== null && !take.includes(target)) return "illegal.leavesShifted";
  const inside = linesAmong(at.map((card, cell) => (take.includes(cell) ? card : null)), rule);
  if (!inside.some((line) => line.length === take.length)) {
    if (isSingle(position)) return "illegal.notOneLine";
    if (!inside.length || largestCluster(inside[0], inside).length !== take.length) return "illegal.notCluster";
  }
  const joins = (line) => (isSingle(position) ? holds(line, take) : line.some((cell) => take.includes(cell)));
  const enlarges = (line) => joins(line) && !holds(take, line);
  return isForced(position) && linesAmong(at, rule).some(enlarges) ? "illegal.takeAll" : null;
}

export function isLegal(position, { from, to, take }) {
  const [source, target] = [cellNamed(from), cellNamed(to)];
  if (source !== null || target !== null) {
    if (!position.at[source] || !cellsOf(position).includes(target)) return false;
    if (whyNoShift(position, source, target)) return false;
  }
  return !whyNoTake(position, source, target, take.map(cellNamed));
}

export function* legalMoves(position) {
  const { at } = position;
  const rule = lineRule(position.options);
  const standing = linesAmong(at, rule);
  for (const take of removable(position, standing, standing)) yield moveOf(null, null, take);
  if (standing.length && isForced(position)) return;
  const cells = cellsOf(position);
  const sources = cells.filter((cell) => at[cell]);
  for (const target of cells) {
    if (at[target] && !mayCover(position)) continue;
    const gaps = gapsAt(at, target, rule);
    for (const source of sources) {
      if (!gaps.some((row) => completes(at, row, source, target, rule))) continue;
      const lines = linesAmong(shifted(at, source, target), rule);
      const starts = lines.filter((line) => line.includes(target));
      for (const take of removable(position, starts, lines)) yield moveOf(source, target, take);
    }
  }
}

/** The position after a legal move. */
export function play(position, { from, take }) {
  const at = [...position.at];
  for (const name of from ? [from, ...take] : take) at[cellNamed(name)] = null;
  return { ...position, at };
}

/**
 * A card leaves in a line, of which at most one card was carried there, or under the card that makes one.
 * Under every option a part of a line is a line, so the shortest are enough. Cards that stay never move, so
 * all those groups are known at the start, and a card whose every group has lost a member can never leave.
 */
export function testOfDoom(start) {
  const { at } = start;
  const cells = cellsOf(start);
  const cards = cells.filter((cell) => at[cell]);
  const rule = lineRule(start.options);
  const groups = linesAmong(at, rule).filter((line) => line.length === rule.shortest);
  for (const target of cells) {
    for (const row of gapsAt(at, target, rule)) {
      for (const source of cards.filter((cell) => completes(at, row, cell, target, rule))) {
        groups.push([...row.filter((cell) => cell !== target), source]);
        if (at[target] && mayCover(start)) groups.push([...row, source]);
      }
    }
  }
  const ways = cards.map((card) => [card, groups.filter((group) => group.includes(card))]);
  return (now) =>
    ways.some(([card, own]) => now.at[card] && !own.some((group) => group.every((cell) => now.at[cell])));
}

// Game 52 as scenes and words.

import { cardChip, cardName } from "../../board/card.js";
import { phrase, saying, t } from "../../language.js";
import { cellName, cellNamed, cellsOf, faceOf, isDark } from "../../rules/cards.js";
import { astrayCells, homesOf, isAstray, lifted, liftsOf, moveOf, ownerOf, placeInHand, play } from "./rules.js";

/** An empty light cell's time is its card's place in the stock. Under `chain` a cell lifts whenever it is filled. */
function times(position) {
  const lightHome = (card) => homesOf(position, card).find((cell) => !isDark(cell));
  const tag = (time) => ({ text: time, words: t("cell.time", { time }) });
  const homes = position.options.chain === "yes" ? [] : position.stock.map(lightHome);
  return Object.fromEntries(homes.flatMap((cell, n) => (position.at[cell] ? [] : [[cellName(cell), tag(n + 1)]])));
}

export const legend = ({ options }) => options.chain !== "yes" && t("legend.time");

export function scene(position) {
  const { files, ranks, at } = position;
  const spots = {};
  for (const cell of cellsOf(position)) {
    const [card, print] = [at[cell], ownerOf(position, cell)];
    const atHome = card && !isAstray(position, cell);
    const note = card ? t(atHome ? "cell.atHome" : "cell.astray") : t("cell.homeOf", { card: cardName(print) });
    spots[cellName(cell)] = { card, look: atHome ? "solid" : "", print, note };
  }
  const racks = ["stock", "hand"].map((name) => {
    position[name].forEach((card, n) => (spots[`${name}:${n}`] = { card }));
    return { name, label: t(`rack.${name}`), size: position[name].length };
  });
  return { files, ranks, spots, racks, tags: times(position) };
}

export function score(position) {
  const home = position.at.filter(Boolean).length - astrayCells(position).length;
  return saying("score.52", { home, total: 8 * position.ranks });
}

/** Where a card that can be played lies. */
export const spotOfPlayable = (position, card) =>
  placeInHand(position, card) < 0 ? "stock:0" : `hand:${placeInHand(position, card)}`;

/** Where a card lies once it has gone to `target`. */
export const spotOfLanded = (after, card, target) => cellName(target) ?? `hand:${after.hand.map(faceOf).lastIndexOf(faceOf(card))}`;

/** A chain of lifts, one at a time: each [the position before it, the part]. The later parts place no card. */
export function partsOf(position, move) {
  const opening = { ...move, chain: [] };
  const parts = [[position, opening]];
  let now = play(position, opening);
  for (const lift of liftsOf(move).slice(1)) {
    parts.push([now, moveOf(null, null, [lift])]);
    now = lifted(now, ...lift);
  }
  return parts;
}

export function pointers(position, move) {
  const lifts = liftsOf(move).map((lift) => lift.map(cellName));
  const spots = [move.card && spotOfPlayable(position, move.card), move.to, ...lifts.flat()];
  return { spots: spots.filter(Boolean), arrows: lifts.filter(([, target]) => target) };
}

export function effects(position, move) {
  const after = move.card ? play(position, move) : lifted(position, ...liftsOf(move)[0]);
  const first = move.card ? [[spotOfPlayable(position, move.card), spotOfLanded(after, move.card, cellNamed(move.to))]] : [];
  const lifts = liftsOf(move).map(([from, to]) => [cellName(from), spotOfLanded(after, position.at[from], to)]);
  return { flights: [...first, ...lifts] };
}

function describeLift(position, [from, to]) {
  const values = { card: cardChip(position.at[from]), from: cellName(from), to: cellName(to) };
  return phrase(to === null ? "step.liftToHand" : "step.lift", values);
}

export function describe(position, move) {
  const first = move.card && phrase(move.to ? "step.place" : "step.keep", { card: cardChip(move.card), to: move.to });
  return [first, liftsOf(move).map((lift) => [" ", describeLift(position, lift)])];
}

/** The lesson that teaches a rule of reasoning, where it has another name. */
export const LESSONS = { only_lifter: "choose", no_spare: "only_card", shared_cards: "shared_lifters", too_late: "too_early", costly: "spoilt" };

/** The defaults of the options that the rules in brief depend on. */
export const usual = { chain: "no", end: "hand" };

/** The book does not say whether play goes on after the last card, so a verdict speaks for both readings. */
export const caveatOfWin = ({ options }, { wins_with_last_card: wins }) =>
  options.end !== "stock" && { key: `results.wins_with_last_card.${wins ? "yes" : wins === false ? "no" : "unknown"}` };

export const caveatOfLoss = ({ options }) => options.end === "stock" && t("loss.beforeTheEnd");
export const kindOfLoss = ({ kind, lifters }) => (lifters.length ? kind : "stranded");

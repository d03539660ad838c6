// The state that the server sent, as a scene for the board.

import { cardName } from "../board/card.js";
import { cellName, cellsOf, faceOf, hasZero } from "../rules/cards.js";
import { t } from "../text/language.js";
import { isDuel, seatName, sideName } from "./words.js";

/** The card to draw. Only the end of game 52 names one that is face down. */
const cardOf = ({ card, owner }) => card ?? (owner === null ? "back" : "king");
const ownersLook = ({ owner }) => (owner === 1 ? "solid" : "");

function duelSpot(state, stack, print) {
  const ground = print && t(`cell.${print}`);
  if (!stack) return { print, note: ground };
  const [top, ...under] = stack;
  const downs = Object.values(state.cells).filter(([{ down, owner }]) => down && owner === top.owner);
  const card = top.down && downs.length > 1 && state.options.decoys === "yes" ? "suspect" : cardOf(top);
  const beneath = under.length > 0 && t("cell.beneath", { cards: under.map((piece) => `${cardName(piece.card)} (${sideName(piece.owner)})`).join(", ") });
  const note = [sideName(top.owner), ground, beneath].filter(Boolean).join(", ");
  return { card, look: ownersLook(top), print, height: stack.length, note };
}

function closedSpot(state, stack, print, spot) {
  if (!stack) return { print, note: print && t("cell.homeOf", { card: cardName(print) }) };
  const { card } = stack[0];
  if (!card || !print) return { card: cardOf(stack[0]), print };
  const atHome = faceOf(card) === print && spot !== state.turned;
  return { card, look: atHome ? "solid" : zeroLook(state, card), print, note: t(atHome ? "cell.atHome" : "cell.astray") };
}

const zeroLook = ({ options }, card) => (options.scoring === "values-with-zeros" && hasZero(card) ? "zero" : "");

function addRacks(state, spots) {
  const { stock, hands, turn } = state;
  spots["stock:0"] = { card: stock[0] ?? "back", height: stock.length, note: t("score.65", { count: stock.length }) };
  const racks = hands.map((hand, seat) => {
    hand.forEach((card, n) => {
      const look = zeroLook(state, card);
      spots[`hand${seat}:${n}`] = { card, look, note: look && t("cell.zero") };
    });
    return { name: `hand${seat}`, label: hands.length > 1 ? seatName(state, seat) : t("rack.hand"), size: hand.length };
  });
  // Eight empty hands would push the rest off a phone.
  const shown = racks.filter(({ size }, seat) => size > 0 || seat === turn || hands.length <= 2);
  return [{ name: "stock", label: t("rack.stock"), size: Math.min(1, stock.length) }, ...shown];
}

export function sceneOf(state) {
  const { files, ranks, cells, prints, seats } = state;
  const spotOf = isDuel(state) ? duelSpot : closedSpot;
  const spots = Object.fromEntries(cellsOf(state).map(cellName).map((spot) => [spot, spotOf(state, cells[spot], prints[spot], spot)]));
  const flipped = isDuel(state) && seats[0] !== "human" && seats[1] === "human";
  return { files, ranks, spots, flipped, racks: state.stock && addRacks(state, spots) };
}

const endsOf = ({ move, from }) => [move.from ?? from, move.to ?? move.lift_to];

/** The cells that a step touches, and its arrow if it has one. */
export function pointersOf(step) {
  const [from, to] = endsOf(step);
  const spots = [from, to, step.move.turn, ...Object.keys(step.removed)].filter(Boolean);
  return { spots, arrows: from && to && from !== to ? [[from, to]] : [] };
}

export function effectsOf(step, dragged) {
  const [from, to] = endsOf(step);
  const vanishing = Object.entries(step.removed).map(([spot, piece]) => [spot, cardOf(piece), ownersLook(piece)]);
  return { flights: from && to && !dragged ? [[from, to]] : [], vanishing };
}

// Game 52 with hidden cards. A move is a card, its cell, and the neighbour that it lifts. Unlike the open game's
// turn, which follows the rules through every lift, this one ends at the first card that the server must show.

import { cardName } from "../../board/card.js";
import { faceOf, isCellName } from "../../rules/cards.js";
import { phrase, t } from "../../language.js";
import { lookOfPiece } from "../../tables/scene.js";
import { chipOf } from "../../tables/steps.js";
import { button } from "../../widgets.js";

const targetOf = (move) => ("card" in move ? move.to : move.lift_to);

class Turn {
  placed = null; // the cell chosen, while the neighbour is not

  constructor(state, table) {
    Object.assign(this, { state, table });
    const { turned, cells, moves, hands, turn, stock } = state;
    // The card to play, by the spot where it lies. The stock shows a card only when it must be drawn.
    const inHand = hands[turn].map((card, n) => [`hand${turn}:${n}`, moves.find((move) => move.card && faceOf(move.card) === faceOf(card))?.card]);
    const sources = turned ? [[turned, cells[turned][0].card]] : stock[0] ? [["stock:0", stock[0]]] : inHand;
    this.cards = new Map(sources.filter(([, card]) => card));
    [this.source] = [...this.spotsOf(table.hinted?.move), ...this.cards.keys()];
  }

  get begun() {
    return this.placed !== null;
  }

  /** Where the card lies that a move names. */
  spotsOf(move) {
    return [...this.cards].filter(([, card]) => move?.card && faceOf(card) === faceOf(move.card)).map(([spot]) => spot);
  }

  tap(spot) {
    if (!isCellName(spot)) return this.grab(spot) || this.table.refuse(t("why.notPlayable"), spot);
    if (this.placed) return this.#play(this.placed, spot);
    // A home belongs to one card, so it need not be picked first.
    [this.source] = [...this.spotsOf(this.state.moves.find(({ to }) => to === spot)), this.source];
    this.drop(spot);
  }

  grab(spot) {
    if (this.placed || !this.cards.has(spot)) return false;
    this.source = spot;
    this.table.changed();
    return true;
  }

  drop(spot, dragged = false) {
    const target = isCellName(spot) ? spot : null;
    const lifts = this.#liftsFrom(target);
    if (lifts.length < 2) return this.#play(target, lifts[0] ?? null, dragged);
    this.placed = target;
    this.table.changed({ flights: dragged ? [] : [[this.source, target]] });
  }

  dress(scene) {
    const { source, placed, cards } = this;
    if (!placed) {
      const others = [...cards.keys()].filter((spot) => spot !== source);
      return { ...scene, marks: { ...scene.marks, selected: [source], movable: others, target: this.#moves().map(targetOf) } };
    }
    const { print, height } = scene.spots[source];
    const left = height > 1 ? { card: "back", height: height - 1 } : { print };
    const spots = { ...scene.spots, [source]: left, [placed]: { ...scene.spots[placed], card: cards.get(source), look: "solid" } };
    return { ...scene, spots, marks: { ...scene.marks, movable: this.#liftsFrom(placed) } };
  }

  prompt() {
    if (this.placed) return { text: t(this.state.options.face === "down" ? "ask.lift" : "prompt.lift") };
    const card = chipOf(this.state, { card: this.cards.get(this.source) });
    const { turned } = this.state;
    if (targetOf(this.#moves()[0]) === null) {
      const keep = button("toHand", () => this.#play(null, null), "primary");
      return { text: phrase(turned ? "ask.liftedToHand" : "prompt.keep", { card }), actions: [keep] };
    }
    const text = phrase(turned ? "ask.lifted" : this.source === "stock:0" ? "prompt.place" : "prompt.placeFromHand", { card });
    return { text: [text, new Set(this.cards.values()).size > 1 && [" ", t("ask.otherCard")]] };
  }

  #moves() {
    return this.state.moves.filter(({ card }) => !card || card === this.cards.get(this.source));
  }

  #liftsFrom(target) {
    return this.#moves().filter((move) => targetOf(move) === target).map(({ turn }) => turn);
  }

  #play(target, turn, dragged = false) {
    const move = this.state.turned ? { lift_to: target, turn } : { card: this.cards.get(this.source), to: target, turn };
    this.table.play(move, { spot: turn ?? target, dragged: dragged || this.begun });
  }
}

function spot(state, name) {
  const [stack, print] = [state.cells[name], state.prints[name]];
  if (!stack) return { print, note: t("cell.homeOf", { card: cardName(print) }) };
  const { card } = stack[0];
  if (!card) return { card: "back", print };
  const atHome = faceOf(card) === print && name !== state.turned;
  return { card, look: `${atHome ? "solid" : ""} ${lookOfPiece(state, stack[0])}`, print, note: t(atHome ? "cell.atHome" : "cell.astray") };
}

function racks(state, spots) {
  const { stock, hands, turn } = state;
  spots["stock:0"] = { card: stock[0] ?? "back", height: stock.length, note: t("score.65", { count: stock.length }) };
  const all = hands.map((hand, seat) => {
    hand.forEach((card, n) => {
      const look = lookOfPiece(state, { card });
      spots[`hand${seat}:${n}`] = { card, look, note: look && t("cell.zero") };
    });
    return { name: `hand${seat}`, label: t(hands.length > 1 ? "seat.player" : "rack.hand", { number: seat + 1 }), size: hand.length };
  });
  // Eight empty hands would push the rest off a phone.
  const shown = all.filter(({ size }, seat) => size > 0 || seat === turn || hands.length <= 2);
  return [{ name: "stock", label: t("rack.stock"), size: Math.min(1, stock.length) }, ...shown];
}

export const closed52 = {
  Turn,
  emblem: ["3G", "solid"],
  spot,
  racks,
  tally: "tally.cost",
  isForOne: (name, value) => name === "face" && value === "stock",
  isIdle: (name, players) => name === (players > 1 ? "end" : "scoring"),
  brief: (players, { face }) => [face === "stock" ? "rules.52.stock" : "rules.52", `rules.52.${players > 1 ? "several" : "alone"}`, "rules.seen"],
};

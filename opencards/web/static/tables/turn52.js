// Making one move of game 52 with hidden cards: a card, its cell, and the neighbour that it lifts.

import { cardChip } from "../board/card.js";
import { faceOf, isCellName } from "../rules/cards.js";
import { phrase, t } from "../text/language.js";
import { button } from "../widgets.js";

const targetOf = (move) => ("card" in move ? move.to : move.lift_to);

export class ClosedTurn52 {
  placed = null; // the cell chosen, while the neighbour is not

  constructor(state, table) {
    Object.assign(this, { state, table });
    const { turned, cells, moves, hands, turn, stock } = state;
    // The card to play, by the spot where it lies. The stock shows a card only when it must be drawn.
    const inHand = hands[turn].map((card, n) => [`hand${turn}:${n}`, moves.find((move) => move.card && faceOf(move.card) === faceOf(card))?.card]);
    const sources = turned ? [[turned, cells[turned][0].card]] : stock[0] ? [["stock:0", stock[0]]] : inHand;
    this.cards = new Map(sources.filter(([, card]) => card));
    [this.source] = this.cards.keys();
  }

  get begun() {
    return this.placed !== null;
  }

  tap(spot) {
    if (isCellName(spot)) return this.placed ? this.#play(this.placed, spot) : this.drop(spot);
    if (!this.grab(spot)) this.table.refuse(t("why.notPlayable"), spot);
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
      return { ...scene, marks: { selected: [source], movable: others, target: this.#moves().map(targetOf) } };
    }
    const { print, height } = scene.spots[source];
    const left = height > 1 ? { card: "back", height: height - 1 } : { print };
    const spots = { ...scene.spots, [source]: left, [placed]: { ...scene.spots[placed], card: cards.get(source), look: "solid" } };
    return { ...scene, spots, marks: { movable: this.#liftsFrom(placed) } };
  }

  prompt() {
    if (this.placed) return { text: t(this.state.options.face === "down" ? "ask.lift" : "prompt.lift") };
    const card = cardChip(this.cards.get(this.source));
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
    this.table.play(move, turn ?? target, dragged || this.begun);
  }
}

// Making one move of game 52: place a card, then lift astray cards for as long as the rules ask.

import { cardChip } from "../../board/card.js";
import { cellName, cellNamed, faceOf, isCellName } from "../../rules/cards.js";
import { homesOf, isAstray, liftable, lifted, liftsOf, moveOf, placed, placesFor, playableCards } from "./rules.js";
import { phrase, t } from "../../language.js";
import { button } from "../../widgets.js";
import { describe, pointers, scene, spotOfLanded, spotOfPlayable } from "./show.js";

export class Turn52 {
  placement = null; // [card, target], once the turn's card is down
  lifts = [];
  sources = []; // the spots of the cards that may move now
  selected = null; // one of them

  constructor(position, table) {
    Object.assign(this, { now: position, table });
    this.#offer(playableCards(position).map((card) => spotOfPlayable(position, card)));
  }

  get begun() {
    return this.placement !== null;
  }

  tap(spot) {
    if (this.sources.includes(this.#twinOf(spot))) {
      this.selected = this.#twinOf(spot);
      const places = this.#places();
      // A card with one way to go needs no second tap, unless that tap is the whole turn.
      return places.length === 1 && (this.begun || places[0] === null) ? this.#move(places[0]) : this.table.changed();
    }
    const owner = this.sources.find((source) => this.#places(source).map(cellName).includes(spot));
    if (owner) this.selected = owner;
    this.drop(spot);
  }

  grab(spot) {
    if (!this.sources.includes(this.#twinOf(spot))) return false;
    this.selected = this.#twinOf(spot);
    if (this.selected === spot) this.table.changed();
    return this.selected === spot;
  }

  drop(spot, dragged = false) {
    const target = isCellName(spot) ? cellNamed(spot) : null;
    const fits = this.selected && this.#places().includes(target) && (target !== null || spot === "hand:end");
    return fits ? this.#move(target, dragged) : this.table.refuse(this.#whyNot(spot), spot);
  }

  /** The times stay those of the turn's start, of which a hint speaks. */
  dress(before) {
    const marks = {
      selected: this.selected ? [this.selected] : [],
      movable: this.sources.filter((spot) => spot !== this.selected),
      target: this.selected ? this.#places().map(cellName) : [],
    };
    const tags = Object.entries(before.tags).filter(([spot]) => !this.#cardOn(spot));
    return { ...before, ...scene(this.now), marks, tags: Object.fromEntries(tags) };
  }

  /** The part of a hinted move that comes next: one lift at a time. */
  nextOf(move) {
    const { now, placement, lifts } = this;
    const hinted = liftsOf(move);
    const follows = placement?.[1] === cellNamed(move.to) && String(lifts) === String(hinted.slice(0, lifts.length));
    const part = placement ? follows && hinted[lifts.length] && moveOf(null, null, [hinted[lifts.length]]) : { ...move, chain: [] };
    return part ? { ...pointers(now, part), words: describe(now, part) } : { spots: [], arrows: [], words: t("hint.left") };
  }

  prompt() {
    if (!this.selected) return { text: t(this.begun ? "prompt.lift" : "prompt.fromHand") };
    const card = cardChip(this.#cardOn(this.selected));
    if (this.#places()[0] === null) {
      const keep = button("toHand", () => this.#move(null), "primary");
      return { text: phrase(this.begun ? "prompt.liftToHand" : "prompt.keep", { card }), actions: [keep] };
    }
    const key = this.begun ? "prompt.liftTo" : this.selected === "stock:0" ? "prompt.place" : "prompt.placeFromHand";
    return { text: phrase(key, { card }) };
  }

  #offer(sources) {
    this.sources = sources;
    this.selected = sources.length === 1 ? sources[0] : null;
  }

  #cardOn(spot) {
    const [rack, n] = spot.split(":");
    return n ? this.now[rack][n] : this.now.at[cellNamed(spot)];
  }

  /** Twins in the hand are one choice. */
  #twinOf(spot) {
    if (!spot.startsWith("hand")) return spot;
    return `hand:${this.now.hand.map(faceOf).indexOf(faceOf(this.#cardOn(spot)))}`;
  }

  #places(spot = this.selected) {
    return placesFor(this.now, this.#cardOn(spot));
  }

  #move(target, dragged = false) {
    const [from, card] = [this.selected, this.#cardOn(this.selected)];
    if (this.begun) {
      this.lifts.push([cellNamed(from), target]);
      this.now = lifted(this.now, cellNamed(from), target);
    } else {
      this.placement = [card, target];
      this.now = placed(this.now, card, target);
    }
    const effects = { flights: dragged ? [] : [[from, spotOfLanded(this.now, card, target)]] };
    this.#offer(liftable(this.now, target, this.lifts.length).map(cellName));
    if (this.sources.length) this.table.changed(effects);
    else this.table.play(moveOf(...this.placement, this.lifts), effects);
  }

  #whyNot(spot) {
    const onBoard = isCellName(spot);
    const card = this.selected && this.#cardOn(this.selected);
    const homes = card ? homesOf(this.now, card).map(cellName) : [];
    if (homes.includes(spot)) return t("illegal.occupied", { cell: spot });
    if (this.begun && (!onBoard || this.#cardOn(spot) || !this.selected)) {
      const atHome = onBoard && this.#cardOn(spot) && !isAstray(this.now, cellNamed(spot));
      return phrase(atHome ? "illegal.atHome" : "illegal.liftBeside", { cells: this.sources });
    }
    if (spot.startsWith("stock")) return t(this.sources.includes("stock:0") ? "illegal.inOrder" : "illegal.handFirst");
    const waiting = !onBoard && this.#cardOn(spot);
    if (waiting) return phrase("illegal.noHome", { card: cardChip(waiting) });
    if (!card) return t("illegal.handFirst");
    return phrase("illegal.notHome", { card: cardChip(card), cells: homes });
  }
}

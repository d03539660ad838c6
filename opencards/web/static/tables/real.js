// A served table where the cards are real. It asks for each card as it comes up, and advises every move.

import { post } from "../backend.js";
import { cardChip, palette, told } from "../board/card.js";
import { h } from "../dom.js";
import { phrase, t } from "../language.js";
import { lookOf } from "../play/games.js";
import { faceOf, isCellName } from "../rules/cards.js";
import { button, link } from "../widgets.js";
import { pointersOf } from "./scene.js";
import { ServedTable } from "./served.js";

const sentenceOf = (message) => h("b", { class: "sentence" }, told(message), ".");
const cardsToPick = ({ state }, allows, put) => palette(lookOf(state).entry.highest(state), allows, put);

/** The turn in which the player says which card has come up. */
class Naming {
  begun = false;

  constructor(table) {
    Object.assign(this, { table, ...table.state.real });
  }

  tap(spot) {
    this.table.refuse(t("real.cardFirst"), spot);
  }

  grab() {
    return false;
  }

  dress(scene) {
    return { ...scene, marks: { ...scene.marks, selected: [isCellName(this.needed) ? this.needed : "stock:0"] } };
  }

  prompt() {
    const { table, needed, unseen, waiting } = this;
    const ask = waiting ? [sentenceOf(waiting), t("real.which")] : t(isCellName(needed) ? "real.turnRest" : "real.draw", { spot: needed });
    const put = (card, isUnseen) => {
      this.refused = card;
      if (isUnseen) table.change("card", { spot: needed, card });
      else table.refuse(phrase("real.seen", { card: cardChip(card) }));
    };
    return { text: ask, actions: cardsToPick(table, (face) => unseen.includes(face), put) };
  }
}

/** It shows the cards where they were dealt. Those of the stock are numbered from 1, and its rack from 0. */
class Correcting extends Naming {
  begun = true;
  hidesHint = true;

  /** The likeliest slip is a card that was just refused as seen, and next the last card. */
  constructor(table) {
    super(table);
    const { named, dealt } = this;
    this.spot = named.findLast((spot) => faceOf(dealt[spot]) === table.turn?.refused) ?? named.at(-1) ?? Object.keys(dealt).find((spot) => dealt[spot]);
  }

  tap(place) {
    const spot = isCellName(place) ? place : Number(place.split(":")[1]) + 1;
    if (!this.dealt[spot]) return;
    this.spot = spot;
    this.table.changed();
  }

  dress({ files, ranks }) {
    const placeOf = (spot) => (isCellName(spot) ? spot : `drawn:${spot - 1}`);
    const spots = Object.fromEntries(Object.entries(this.dealt).map(([spot, card]) => [placeOf(spot), { card: card ?? "back" }]));
    const drawn = Object.keys(this.dealt).filter((spot) => !isCellName(spot) && this.dealt[spot]);
    const racks = 1 in this.dealt ? [{ name: "drawn", label: t("rack.stock"), size: Math.max(0, ...drawn) }] : undefined;
    return { files, ranks, spots, racks, marks: { selected: [placeOf(this.spot)] } };
  }

  prompt() {
    const { table, spot } = this;
    return { text: t("real.correcting"), actions: cardsToPick(table, () => true, (card) => table.change("card", { spot, card })) };
  }
}

export class RealTable extends ServedTable {
  newTurn() {
    return this.state.real.needed ? new Naming(this) : super.newTurn();
  }

  startTurn(effects) {
    super.startTurn(effects);
    if (this.turn && !this.state.real.needed) this.hint();
  }

  /** The board stays free meanwhile, for a player who needs no advice. */
  async hint() {
    const { state } = this;
    this.changed(null, { text: t("advice.thinking"), tone: "waiting" });
    const hint = await post(`${this.url}/hint`, { revision: state.revision }).catch(() => null);
    if (state !== this.state || this.turn.begun) return;
    if (hint) this.showAdvice(hint);
    else this.changed(null, { text: t("real.noAdvice"), tone: "bad" });
  }

  pointers(hint) {
    const all = [super.pointers(hint), ...hint.later.map(pointersOf)];
    return { spots: all.flatMap(({ spots }) => spots), arrows: all.flatMap(({ arrows }) => arrows) };
  }

  inWords({ words }) {
    return sentenceOf(words);
  }

  data() {
    return { ...super.data(), real: this.turn instanceof Naming ? "card" : "move" };
  }

  standing() {
    return [super.standing(), this.state.told?.length > 0 && h("p", { class: "news", role: "status" }, this.state.told.map((line) => [told(line), " "]))];
  }

  prompt() {
    const { state, hinted, turn } = this;
    const prompt = super.prompt();
    if (!turn && state.outcome !== "playing" && !state.setup) return { ...prompt, actions: [link("real.again", "#/editor/real", "primary"), prompt.actions] };
    if (!hinted || turn.begun) return prompt;
    const done = button("real.done", () => this.change("move", { move: hinted.whole }), "primary");
    return { ...prompt, actions: [done, state.moves.length > 1 && prompt.actions] };
  }

  commands() {
    const { state, turn } = this;
    const [undo, , replay] = super.commands();
    const correct = () => {
      this.hinted = this.advice = null;
      this.handTo(new Correcting(this));
    };
    const review = () => {
      this.advice = null;
      this.changed(null, { text: t("advice.thinking"), tone: "waiting" });
      this.ask("review", {}, (found) => this.changed(null, { text: found.told.map((line) => h("span", { class: "remark" }, told(line))), actions: [button("close", () => this.startTurn())] }));
    };
    const hint = () => (turn.begun ? this.startTurn() : this.hint());
    return [
      turn instanceof Correcting ? ["close", "cancel", () => this.startTurn(), true] : undo,
      ["pencil", "real.correct", correct, Object.values(state.real.dealt).some(Boolean)],
      ["hint", "hint", hint, Boolean(turn) && !state.real.needed, "KeyH"],
      replay,
      state.seats.length === 1 && ["check", "review", review, state.made > 0],
    ];
  }
}

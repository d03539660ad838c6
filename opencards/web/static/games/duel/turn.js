// Making one move of a game for two: pick a card, then a cell. The server has listed the legal moves.

import { h } from "../../dom.js";
import { phrase, t } from "../../language.js";
import { button } from "../../widgets.js";
import { chipOf } from "../../tables/steps.js";

export class DuelTurn {
  selected = null;

  constructor(state, table) {
    Object.assign(this, { state, table });
  }

  get begun() {
    return this.selected !== null;
  }

  tap(spot) {
    if (spot === this.selected) return this.table.cancel();
    if (!this.#targets().includes(spot) && this.grab(spot)) return;
    if (this.begun) this.drop(spot);
    else if (this.#contentsOf(spot)) this.table.changed(null, { ...this.prompt(), text: this.#contentsOf(spot) });
    else this.table.refuse(t("why.pickOwn"), spot);
  }

  grab(spot) {
    if (this.state.cells[spot]?.[0].owner !== this.state.turn) return false;
    this.selected = spot;
    this.table.changed();
    return true;
  }

  drop(spot, dragged = false) {
    this.table.play({ from: this.selected, to: spot }, { spot, dragged });
  }

  dress(scene) {
    const own = Object.keys(this.state.cells).filter((spot) => this.state.moves.some(({ from }) => from === spot));
    const marks = this.begun ? { selected: [this.selected], target: this.#targets() } : { ready: own };
    return { ...scene, marks: { ...scene.marks, ...marks } };
  }

  prompt() {
    const [first] = this.state.moves;
    if (first.from === null) return { text: t("ask.pass"), actions: [button("pass", () => this.table.play(first), "primary")] };
    if (!this.begun) return { text: t("prompt.pick") };
    const text = t(this.#targets().length ? "ask.target" : "ask.nowhere");
    // Where a card may land on its own side, a tap on another card can be a move, so letting go needs a button.
    const cancel = this.state.options.own === "yes" && button("cancel", () => this.table.cancel());
    return { text: [text, " ", this.#contentsOf(this.selected)], actions: [cancel] };
  }

  #contentsOf(spot) {
    const stack = this.state.cells[spot];
    const owned = (piece) => h("span", { class: "owned" }, chipOf(this.state, piece), h("small", {}, t(`side.${piece.owner}`)));
    return stack?.length > 1 && phrase("ask.stack", { cards: h("span", {}, stack.map(owned)) });
  }

  #targets() {
    return this.state.moves.filter(({ from }) => from && from === this.selected).map(({ to }) => to);
  }
}

// Making one move of game 65: pick a card, pick a cell, and choose what goes if there is a choice.

import { cardChip } from "../board/card.js";
import { h } from "../dom.js";
import { cellName, cellNamed, cellsOf } from "../rules/cards.js";
import { mayCover, moveOf, shifted, takesThrough, whyNoShift, whyNoTake } from "../rules/game65.js";
import { holds } from "../rules/lines.js";
import { phrase, t } from "../text/language.js";
import { button } from "../widgets.js";
import { effects, scene } from "./show65.js";

const TAKES_LISTED = 6;

export class Turn65 {
  selected = null; // a cell
  choice = null; // { source, target, takes, cells, complete, chosen }

  constructor(position, table) {
    Object.assign(this, { position, table });
  }

  get begun() {
    return this.selected !== null;
  }

  tap(spot) {
    const cell = cellNamed(spot);
    const { position, selected, table } = this;
    if (this.choice) return this.#toggle(cell);
    if (cell === selected) return this.#stands() ? this.#offer(null, cell) : table.cancel();
    if (selected === null && !position.at[cell]) return table.refuse(t("illegal.pickFirst"), spot);
    if (position.at[cell] && !this.#targets().includes(cell)) return this.grab(spot);
    this.drop(spot);
  }

  grab(spot) {
    if (this.choice || !this.position.at[cellNamed(spot)]) return false;
    this.selected = cellNamed(spot);
    this.table.changed();
    return true;
  }

  drop(spot, dragged = false) {
    const fault = whyNoShift(this.position, this.selected, cellNamed(spot));
    if (!fault) return this.#offer(this.selected, cellNamed(spot), dragged);
    this.table.refuse(phrase(fault, { card: cardChip(this.position.at[this.selected]), cell: spot }), spot);
  }

  scene() {
    const { position, choice } = this;
    if (choice) {
      const at = shifted(position.at, choice.source, choice.target);
      const optional = choice.cells.filter((cell) => !choice.chosen.includes(cell));
      return { ...scene({ ...position, at }), marks: { chosen: choice.chosen.map(cellName), optional: optional.map(cellName) } };
    }
    const marks = this.begun ? { selected: [cellName(this.selected)], target: this.#targets().map(cellName) } : {};
    return { ...scene(position), marks };
  }

  prompt() {
    if (this.choice) return this.#promptToChoose();
    if (!this.begun) return { text: t("prompt.pick") };
    const card = cardChip(this.position.at[this.selected]);
    const canShift = this.#targets().length > 0;
    // Where cards may be covered, a tap on another card can be a move, so letting go needs a button.
    const cancel = mayCover(this.position) && button("cancel", () => this.table.cancel());
    if (!this.#stands()) return { text: phrase(canShift ? "prompt.shift" : "prompt.nowhere", { card }), actions: [cancel] };
    const take = button("takeLine", () => this.#offer(null, this.selected), "primary");
    return { text: phrase(canShift ? "prompt.takeOrShift" : "prompt.take", { card }), actions: [take, cancel] };
  }

  #targets() {
    return this.begun ? cellsOf(this.position).filter((cell) => !whyNoShift(this.position, this.selected, cell)) : [];
  }

  #stands() {
    return takesThrough(this.position, null, this.selected, 1).takes.length > 0;
  }

  #offer(source, cell, dragged = false) {
    const offer = takesThrough(this.position, source, cell, TAKES_LISTED);
    const target = source === null ? null : cell;
    const flights = source === null || dragged ? [] : [[cellName(source), cellName(target)]];
    if (offer.takes.length === 1) return this.#play(moveOf(source, target, offer.takes[0]), flights);
    const { hinted } = this.table;
    const follows = hinted?.from === cellName(source) && hinted.to === cellName(target) && hinted.take.includes(cellName(cell));
    this.choice = { source, target, ...offer, chosen: follows ? hinted.take.map(cellNamed) : offer.takes[0] };
    this.table.changed({ flights });
  }

  #toggle(cell) {
    const { cells, chosen } = this.choice;
    if (!cells.includes(cell)) return this.table.cancel();
    this.#choose(chosen.includes(cell) ? chosen.filter((each) => each !== cell) : [...chosen, cell]);
  }

  #choose(cells) {
    this.choice.chosen = [...cells].sort((a, b) => a - b);
    this.table.changed();
  }

  #promptToChoose() {
    const { source, target, takes, complete, chosen } = this.choice;
    const at = shifted(this.position.at, source, target);
    const option = (take, n) => {
      const pressed = take.length === chosen.length && holds(take, chosen);
      const attributes = { type: "button", class: "option", "data-key": `take${n}`, "aria-pressed": pressed };
      return h("button", { ...attributes, onclick: () => this.#choose(take) }, take.map((cell) => cardChip(at[cell])));
    };
    const fault = whyNoTake(this.position, source, target, chosen);
    const take = button("take", () => fault || this.#play(moveOf(source, target, chosen), []), "primary", { count: chosen.length });
    take.setAttribute("aria-disabled", Boolean(fault));
    return {
      text: t(fault ?? (complete ? "prompt.choose" : "prompt.chooseOnBoard")),
      tone: fault && "bad",
      actions: [take, button("cancel", () => this.table.cancel()), complete && h("div", { class: "options" }, takes.map(option))],
    };
  }

  #play(move, flights) {
    this.table.play(move, { ...effects(this.position, move), flights });
  }
}

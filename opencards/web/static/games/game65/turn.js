// Making one move of game 65: pick a card, pick a cell, and choose what goes if there is a choice.

import { cardChip } from "../../board/card.js";
import { cellName, cellNamed, cellsOf } from "../../rules/cards.js";
import { mayCover, moveOf, takesThrough, whyNoShift, whyNoTake } from "./rules.js";
import { phrase, t } from "../../language.js";
import { button } from "../../widgets.js";
import { Chooser, TAKES_LISTED } from "./chooser.js";
import { effects } from "./show.js";

export class Turn65 {
  selected = null; // a cell

  constructor(position, table) {
    Object.assign(this, { position, table });
  }

  get begun() {
    return this.selected !== null;
  }

  tap(spot) {
    const cell = cellNamed(spot);
    const { position, selected, table } = this;
    if (cell === selected) return this.#stands() ? this.#offer(null, cell) : table.cancel();
    if (selected === null && !position.at[cell]) return table.refuse(t("illegal.pickFirst"), spot);
    if (position.at[cell] && !this.#targets().includes(cell)) return this.grab(spot);
    this.drop(spot);
  }

  grab(spot) {
    if (!this.position.at[cellNamed(spot)]) return false;
    this.selected = cellNamed(spot);
    this.table.changed();
    return true;
  }

  drop(spot, dragged = false) {
    const fault = whyNoShift(this.position, this.selected, cellNamed(spot));
    if (!fault) return this.#offer(this.selected, cellNamed(spot), dragged);
    this.table.refuse(phrase(fault, { card: cardChip(this.position.at[this.selected]), cell: spot }), spot);
  }

  dress(scene) {
    return { ...scene, marks: this.begun ? { selected: [cellName(this.selected)], target: this.#targets().map(cellName) } : {} };
  }

  prompt() {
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
    const { position, table } = this;
    const { takes, cells, complete } = takesThrough(position, source, cell, TAKES_LISTED);
    const target = source === null ? null : cell;
    const move = moveOf(source, target, takes[0]);
    const flights = source === null || dragged ? [] : [[move.from, move.to]];
    const play = (chosen, flights = []) => table.play(chosen, { ...effects(position, chosen), flights });
    if (takes.length === 1) return play(move, flights);
    const choice = { move, hinted: table.hinted, tapped: cellName(cell), spots: cells.map(cellName), takes: complete && takes.map((take) => take.map(cellName)) };
    const whyNot = ({ take }) => whyNoTake(position, source, target, take.map(cellNamed));
    table.handTo(new Chooser(table, { ...choice, whyNot, play }), { flights });
  }
}

// The end of a move of game 65, open or closed: choosing which cluster goes. It takes the turn's place.

import { cardChip } from "../../board/card.js";
import { h } from "../../dom.js";
import { t } from "../../language.js";
import { button } from "../../widgets.js";
import { holds } from "./lines.js";

export const TAKES_LISTED = 6;

export class Chooser {
  begun = true;
  hidesHint = true;

  /**
   * `move` is the one offered first, unless `hinted` starts the same way. `spots` may be chosen, and `takes` are
   * listed. `whyNot(move)` gives the key of a text if the move may not be made, and `play(move)` makes it.
   */
  constructor(table, { move, hinted, tapped, spots, takes, whyNot, play }) {
    const follows = hinted?.take && hinted.from === move.from && hinted.to === move.to && (!tapped || hinted.take.includes(tapped));
    Object.assign(this, { table, spots, takes, whyNot, play, move: follows ? hinted : move });
  }

  grab = () => false;

  tap(spot) {
    const { take } = this.move;
    if (!this.spots.includes(spot)) return this.table.cancel();
    this.#choose(take.includes(spot) ? take.filter((each) => each !== spot) : [...take, spot]);
  }

  dress(scene) {
    const { from, to, take } = this.move;
    const spots = { ...scene.spots, ...(from && { [from]: {}, [to]: scene.spots[from] }) };
    return { ...scene, spots, marks: { chosen: take, optional: this.spots.filter((spot) => !take.includes(spot)) } };
  }

  prompt() {
    const { move, takes, table } = this;
    const { spots } = this.dress(table.scene());
    const option = (take, n) => {
      const pressed = take.length === move.take.length && holds(take, move.take);
      const attributes = { type: "button", class: "option", "data-key": `take${n}`, "aria-pressed": pressed };
      return h("button", { ...attributes, onclick: () => this.#choose(take) }, take.map((spot) => cardChip(spots[spot].card)));
    };
    const fault = this.whyNot(move);
    const take = button("take", () => fault || this.play(move), "primary", { count: move.take.length });
    take.setAttribute("aria-disabled", Boolean(fault));
    return {
      text: t(fault ?? (takes ? "prompt.choose" : "prompt.chooseOnBoard")),
      tone: fault && "bad",
      actions: [take, button("cancel", () => table.cancel()), takes && h("div", { class: "options" }, takes.map(option))],
    };
  }

  #choose(spots) {
    this.move = { ...this.move, take: [...spots].sort((a, b) => a[1] - b[1] || a.localeCompare(b)) };
    this.table.changed();
  }
}

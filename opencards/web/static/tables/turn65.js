// Making one move of closed game 65: turn a card, shift it, or take a cluster. The server has listed the moves.

import { cardChip } from "../board/card.js";
import { h } from "../dom.js";
import { phrase, t } from "../text/language.js";
import { button } from "../widgets.js";

const TAKES_LISTED = 6;

export class ClosedTurn65 {
  choice = null; // { from, to, options, chosen }

  constructor(state, table) {
    Object.assign(this, { state, table });
    const removals = state.moves.filter(({ take }) => take).sort((a, b) => b.take.length - a.take.length);
    this.takes = removals.filter(({ from }) => !from);
    this.shifts = removals.filter(({ from }) => from);
  }

  get begun() {
    return this.choice !== null;
  }

  tap(spot) {
    const { cells, turned } = this.state;
    if (this.choice) return this.#toggle(spot);
    if (cells[spot]?.[0].down) return this.table.play({ turn: spot }, spot);
    if (turned && (!cells[spot] || this.shifts.some(({ to }) => to === spot))) return this.drop(spot);
    if (!cells[spot]) return this.table.refuse(t("why.turnFirst"), spot);
    const takes = this.takes.filter(({ take }) => take.includes(spot));
    if (takes.length || !this.state.complete) this.#offer(null, null, takes, spot);
    else this.table.refuse(t(spot === turned ? "why.notInLine" : "why.stays"), spot);
  }

  grab(spot) {
    return !this.choice && spot === this.state.turned;
  }

  drop(spot, dragged = false) {
    this.#offer(this.state.turned, spot, this.shifts.filter(({ to }) => to === spot), spot, dragged);
  }

  dress(scene) {
    const { choice, state } = this;
    if (!choice) {
      const marks = { selected: [state.turned], target: this.shifts.map(({ to }) => to), lined: this.takes.flatMap(({ take }) => take) };
      return { ...scene, marks };
    }
    const moved = choice.from ? { [choice.from]: {}, [choice.to]: scene.spots[choice.from] } : {};
    const optional = this.#choosable().filter((spot) => !choice.chosen.includes(spot));
    return { ...scene, spots: { ...scene.spots, ...moved }, marks: { chosen: choice.chosen, optional } };
  }

  prompt() {
    if (this.choice) return this.#promptToChoose();
    const { moves, turned, cells } = this.state;
    const leave = moves.find((move) => move.turn === null);
    const actions = [
      this.takes.length > 0 && button("takeLine", () => this.#offer(null, null, this.takes), "primary"),
      leave && button("leave", () => this.table.play(leave)),
    ];
    const card = turned && cardChip(cells[turned][0].card);
    const sentences = [
      turned && phrase(this.shifts.length ? "ask.turnedShift" : "ask.turned", { card }),
      this.takes.length > 0 && t("ask.line"),
      moves.some((move) => move.turn) && t(turned ? "ask.turnNext" : "ask.turn"),
    ];
    return { text: sentences.filter(Boolean).map((sentence) => [sentence, " "]), actions };
  }

  /** With no listed move to offer, the referee is asked, and says why not. */
  #offer(from, to, options, spot, dragged = false) {
    const take = options[0]?.take ?? [spot];
    if (options.length < 2 && this.state.complete) return this.table.play({ from, to, take }, spot, dragged);
    const hinted = this.table.hinted?.move;
    const follows = hinted?.take && hinted.from === from && hinted.to === to && (!spot || hinted.take.includes(spot));
    this.choice = { from, to, options, chosen: follows ? hinted.take : take };
    this.table.changed();
  }

  #choosable() {
    const { cells, complete } = this.state;
    const { from, options } = this.choice;
    return complete ? options.flatMap(({ take }) => take) : Object.keys(cells).filter((spot) => spot !== from && !cells[spot][0].down);
  }

  #toggle(spot) {
    const { chosen } = this.choice;
    if (!this.#choosable().includes(spot)) return this.table.cancel();
    this.#choose(chosen.includes(spot) ? chosen.filter((each) => each !== spot) : [...chosen, spot]);
  }

  #choose(spots) {
    this.choice.chosen = spots;
    this.table.changed();
  }

  #promptToChoose() {
    const { from, to, options, chosen } = this.choice;
    const option = ({ take }, n) => {
      const pressed = take.length === chosen.length && take.every((spot) => chosen.includes(spot));
      const chips = take.map((spot) => cardChip(this.state.cells[spot === to ? from : spot][0].card));
      return h("button", { type: "button", class: "option", "data-key": `take${n}`, "aria-pressed": pressed, onclick: () => this.#choose(take) }, chips);
    };
    const take = button("take", () => chosen.length && this.table.play({ from, to, take: chosen }, to, true), "primary", { count: chosen.length });
    take.setAttribute("aria-disabled", !chosen.length);
    const fits = this.state.complete && options.length <= TAKES_LISTED;
    return {
      text: t(fits ? "prompt.choose" : "prompt.chooseOnBoard"),
      actions: [take, button("cancel", () => this.table.cancel()), fits && h("div", { class: "options" }, options.map(option))],
    };
  }
}

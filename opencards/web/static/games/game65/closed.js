// Closed game 65. A move turns a card, shifts it, or takes a cluster. The server has listed the moves.

import { cardChip } from "../../board/card.js";
import { phrase, t } from "../../language.js";
import { button } from "../../widgets.js";
import { Chooser, TAKES_LISTED } from "./chooser.js";
import { lineRule } from "./lines.js";
import { examples } from "./show.js";

class Turn {
  begun = false;

  constructor(state, table) {
    Object.assign(this, { state, table });
    const removals = state.moves.filter(({ take }) => take).sort((a, b) => b.take.length - a.take.length);
    this.takes = removals.filter(({ from }) => !from);
    this.shifts = removals.filter(({ from }) => from);
  }

  tap(spot) {
    const { cells, turned } = this.state;
    if (cells[spot]?.[0].down) return this.table.play({ turn: spot }, { spot });
    if (turned && (!cells[spot] || this.shifts.some(({ to }) => to === spot))) return this.drop(spot);
    if (!cells[spot]) return this.table.refuse(t("why.turnFirst"), spot);
    const takes = this.takes.filter(({ take }) => take.includes(spot));
    if (takes.length || !this.state.complete) this.#offer(null, null, takes, spot);
    else this.table.refuse(t(spot === turned ? "why.notInLine" : "why.stays"), spot);
  }

  grab(spot) {
    return spot === this.state.turned;
  }

  drop(spot, dragged = false) {
    this.#offer(this.state.turned, spot, this.shifts.filter(({ to }) => to === spot), spot, dragged);
  }

  dress(scene) {
    const marks = { selected: [this.state.turned], target: this.shifts.map(({ to }) => to), lined: this.takes.flatMap(({ take }) => take) };
    return { ...scene, marks: { ...scene.marks, ...marks } };
  }

  prompt() {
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
    const { table, state: { cells, complete } } = this;
    const takes = options.map(({ take }) => take);
    const move = { from, to, take: takes[0] ?? [spot] };
    if (takes.length < 2 && complete) return table.play(move, { spot, dragged });
    const spots = complete ? takes.flat() : Object.keys(cells).filter((each) => each !== from && !cells[each][0].down);
    const choice = { move, hinted: table.hinted?.move, tapped: spot, spots, takes: complete && takes.length <= TAKES_LISTED && takes };
    const whyNot = ({ take }) => (take.length ? null : "illegal.notCluster");
    table.handTo(new Chooser(table, { ...choice, whyNot, play: (chosen) => table.play(chosen, { spot: to, dragged: true }) }));
  }
}

export const closed65 = {
  Turn,
  emblem: ["back"],
  spot: ({ cells }, name) => ({ card: cells[name] && (cells[name][0].card ?? "back") }),
  tally: "tally.taken",
  isForOne: (name, value) => name === "overlay" && value === "yes",
  brief: (players) => ["rules.65", `rules.65.${players > 1 ? "several" : "alone"}`, "rules.seen"],
  why: { noLine: (_, __, { options }) => (lineRule(options).isUsual ? null : t("why.noHouseLine")) },
  examples,
};

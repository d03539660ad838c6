// The hint of every table. Each press goes one stage on: a question, its answer, the next question, and last the move.
// It stays in view until the position changes. opencards/web/reasons.py has the keys of a thought.

import { told } from "../board/card.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { tool } from "../widgets.js";

/** The marks of the thoughts up to the nth, but for a closed trial's. Earlier groups that were ruled out would hide the board. */
export const marksUpTo = (thoughts, n) =>
  thoughts.slice(0, n + 1).flatMap(({ marks = [], depth }, first, known) =>
    known.slice(first).some((later) => later.depth < depth) ? [] : marks.filter(({ kind }) => first === n || kind !== "not_group"),
  );

const cellsOfKind = (marks, ...kinds) => marks.filter(({ kind }) => kinds.includes(kind)).map(({ cells }) => cells);

export class Hint {
  at = 0;

  /** `thoughts` lead to `move`, and `remarks` follow its words. A trial is told with no questions, and so is a thought that has none. */
  constructor(table, { move, thoughts = [], remarks = [] }) {
    const isAsked = ({ look, text, depth }, n) => JSON.stringify(look) !== JSON.stringify(text) && (n === 0 || !(depth || thoughts[n - 1].depth));
    const stages = thoughts.flatMap((thought, n) => [isAsked(thought, n) && { n, asks: true }, { n }]).filter(Boolean);
    Object.assign(this, { table, move, thoughts, remarks, stages: [...stages, { n: thoughts.length }] });
  }

  onward() {
    this.open(this.at + 1);
  }

  /** Anything past the last stage is the move. */
  open(at) {
    this.at = Math.min(at, this.stages.length - 1);
    this.table.hinted = this.at === this.stages.length - 1 ? this.move : null;
    this.table.changed();
  }

  /** What the hint has shown so far, for the board to draw as it does pencil marks. */
  get pencil() {
    const { n, asks } = this.stages[this.at];
    return marksUpTo(this.thoughts, asks ? n - 1 : n);
  }

  /** The buttons that step come first, so that they stay under the finger while the text changes. */
  shown() {
    const { at, stages, thoughts, table } = this;
    const { n, asks } = stages[at];
    const thought = thoughts[n];
    const isLast = at === stages.length - 2;
    const title = t(!thought ? "hint.move" : thoughts.length > 1 ? "hint.step" : "hint", { step: n + 1, total: thoughts.length });
    const back = at > 0 && tool("previous", "hint.back", () => this.open(at - 1));
    const next = thought && tool("next", "hint.next", () => this.onward(), true, t(asks ? "hint.why" : isLast ? "hint.move" : "next"));
    const header = h("header", {}, h("strong", {}, title), back, next);
    if (!thought) return { parts: [header, h("p", {}, table.inWords(this.move), this.remarks.map((remark) => [" ", remark]))] };
    if (asks) return { parts: [header, h("p", {}, told(thought.look))], marks: { noted: thought.focus } };
    const skip = !isLast && tool("play", "hint.move", () => this.open(Infinity));
    return {
      parts: [header, h("p", {}, told(thought.text)), h("footer", {}, table.offersFor?.(thought), skip)],
      marks: { noted: thought.cells, hinted: cellsOfKind(thought.marks, "play").flat() },
      arrows: cellsOfKind(thought.marks, "shift", "land"),
    };
  }
}

// Making pencil marks. It takes the turn's place. A mark is { kind, cells }, as in a hint, and each game draws its kinds.

import { h } from "../dom.js";
import { t } from "../language.js";
import { button, icon } from "../widgets.js";

const SIGNS = { apart: "≠", not_group: "×", before: "→", not_pair: "×", needed: "!", idle: "–" };

export const meets = (mark, other) => mark.cells.some((cell) => other.cells.includes(cell));
export const isSame = (mark, other) => mark.kind === other.kind && String(mark.cells) === String(other.cells);
const wordsOf = ({ kind, cells }) => t(`sign.${kind}`, { cells, first: cells[0], second: cells[1] });

/** The marks that only a hint makes, as a scene's signs. One of several idle cells is a doubt on each. */
export const signsOf = (marks) =>
  marks.filter(({ kind }) => Object.hasOwn(SIGNS, kind)).flatMap((mark) => {
    const sign = { cells: mark.cells, text: SIGNS[mark.kind], words: wordsOf(mark), mark };
    return mark.kind === "idle" && mark.cells.length > 1 ? mark.cells.map((cell) => ({ ...sign, cells: [cell], text: "?" })) : sign;
  });

export class Pencil {
  begun = true;
  erased = null; // the marks before Erase all, until the next one

  constructor(table) {
    Object.assign(this, { table, position: table.position });
  }

  get marks() {
    return this.table.history.record.pencil;
  }

  grab = () => false;

  /** `change` gives new marks from the saved ones. */
  draw(change, erased = null) {
    this.erased = erased;
    this.table.history.drawMarks(change);
    this.table.changed();
  }

  /** The signs are listed, which tells what each means and lets it be erased. */
  buttons() {
    const { erased, marks, table } = this;
    const eraser = erased ? button("pencil.restore", () => this.draw(() => erased)) : button("pencil.erase", () => this.draw(() => [], marks));
    const row = ({ text, words, mark }, n) => {
      const erase = () => this.draw((all) => all.filter((each) => !isSame(each, mark)));
      return h("button", { type: "button", class: "option", "data-key": `sign${n}`, "aria-label": t("pencil.eraseOne", { words }), onclick: erase }, h("b", {}, text), words, icon("clear"));
    };
    const signs = new Map(table.look.pencilled(this.position, marks).signs.map((sign) => [sign.mark, sign]));
    return [button("pencil.done", () => table.cancel(), "primary"), eraser, signs.size > 0 && h("div", { class: "options signs" }, [...signs.values()].map(row))];
  }
}

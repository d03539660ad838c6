// Making pencil marks. It takes the turn's place. Marks are groups of cells, and each game says what they mean.

import { button } from "../widgets.js";

export class Pencil {
  begun = true;
  erased = null; // the groups before Erase all, until the next mark

  constructor(table) {
    Object.assign(this, { table, position: table.position });
  }

  get groups() {
    return this.table.history.record.pencil;
  }

  grab = () => false;

  /** `change` gives new groups from the saved ones. */
  draw(change, erased = null) {
    this.erased = erased;
    this.table.history.drawMarks(change);
    this.table.changed();
  }

  buttons() {
    const { erased, groups } = this;
    const eraser = erased ? button("pencil.restore", () => this.draw(() => erased)) : button("pencil.erase", () => this.draw(() => [], groups));
    return [button("pencil.done", () => this.table.cancel(), "primary"), eraser];
  }
}

// Making pencil marks. It takes the turn's place. Marks are groups of cells, and each game says what they mean.

import { button } from "../widgets.js";

export class Pencil {
  begun = true;

  constructor(table) {
    Object.assign(this, { table, position: table.position });
  }

  get groups() {
    return this.table.history.record.pencil;
  }

  grab = () => false;

  /** `change` gives new groups from the saved ones. */
  draw(change) {
    this.table.history.drawMarks(change);
    this.table.changed();
  }

  buttons() {
    return [button("pencil.done", () => this.table.cancel(), "primary"), button("pencil.erase", () => this.draw(() => []))];
  }
}

// A hint in three stages: where to look, why, and the move. It stays in view until the position changes.

import { told } from "../board/card.js";
import { h } from "../dom.js";
import { phrase, t } from "../language.js";
import { tool } from "../widgets.js";

export class Hint {
  stage = "where";
  thought = 0;

  /** `thoughts` lead to `move`. */
  constructor(table, { thoughts, move }) {
    Object.assign(this, { table, thoughts, move });
    if (!thoughts[0].cells.length) this.stage = "why";
  }

  onward() {
    this.open(this.stage === "where" ? "why" : "move");
  }

  open(stage, thought = 0) {
    Object.assign(this, { stage, thought });
    this.table.hinted = stage === "move" ? this.move : null;
    this.table.changed();
  }

  /** The buttons come first, so that they stay under the finger while the text changes. */
  shown() {
    const { stage, thought, thoughts, table } = this;
    const step = (icon, to) => tool(icon, icon, () => this.open("why", to), to in thoughts);
    const why = tool("check", "hint.why", () => this.open("why"));
    const move = tool("play", "hint.move", () => this.open("move"));
    const stepped = stage === "why" && thoughts.length > 1;
    const title = t(stepped ? "hint.stage.steps" : `hint.stage.${stage}`, { step: thought + 1, total: thoughts.length });
    const tools = stage === "why" ? [stepped && [step("previous", thought - 1), step("next", thought + 1)], move] : why;
    const { look, focus } = thoughts[thought];
    const cells = stage === "where" ? focus : thoughts[thought].cells;
    const text = { where: () => (look ? told(look) : phrase("hint.look", { cells })), why: () => told(thoughts[thought].text), move: () => table.inWords(this.move) }[stage]();
    return { parts: [h("header", {}, h("strong", {}, title), tools), h("p", {}, text)], marks: { noted: stage === "move" ? [] : cells } };
  }
}

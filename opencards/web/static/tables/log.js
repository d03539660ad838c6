// Every move of a game, the last first.

import { h } from "../dom.js";
import { say } from "../language.js";
import { moveText } from "./words.js";

export class Log {
  element = h("ol", { class: "steps log", reversed: true, "aria-live": "polite", "aria-label": say("moves").join("") });
  #listed = [];

  /** `onPick(index)` hears of a tap on a move. */
  constructor(onPick) {
    this.onPick = onPick;
  }

  /** Only what has changed is touched, or a screen reader would read the whole game out again. */
  show(state) {
    const steps = state.history.map((step) => JSON.stringify(step));
    while (this.#listed.some((step, n) => step !== steps[n])) {
      this.#listed.pop();
      this.element.firstChild.remove();
    }
    for (let n = this.#listed.length; n < steps.length; n += 1) {
      const attributes = { type: "button", "data-number": n + 1, tabindex: -1, onclick: () => this.onPick(n) };
      this.element.prepend(h("li", {}, h("button", attributes, moveText(state, state.history[n]))));
    }
    this.#listed = steps;
  }
}

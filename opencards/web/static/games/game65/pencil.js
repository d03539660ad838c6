// Pencil marks of game 65: cards that are meant to leave together share a letter.

import { h } from "../../dom.js";
import { t } from "../../language.js";
import { Pencil } from "../../play/pencil.js";
import { cellNamed } from "../../rules/cards.js";

const LETTERS = "ABCDEFGHJKLMNPQRSTUVW";
const hueOf = (group) => (275 + 137 * group) % 360;

export function pencilled({ at }, groups) {
  const tag = (group) => ({ text: LETTERS[group], hue: hueOf(group), words: t("pencil.group", { letter: LETTERS[group] }) });
  const tags = groups.flatMap((spots, group) => spots.filter((spot) => at[cellNamed(spot)]).map((spot) => [spot, tag(group)]));
  return { tags: Object.fromEntries(tags) };
}

export class Pencil65 extends Pencil {
  group = this.#firstFree();

  tap(spot) {
    if (!this.position.at[cellNamed(spot)]) return this.table.refuse(t("pencil.65"), spot);
    const redrawn = (spots = [], group) => (spots.includes(spot) || group !== this.group ? spots.filter((each) => each !== spot) : [...spots, spot]);
    this.draw((groups) => Array.from({ length: Math.max(groups.length, this.group + 1) }, (_, group) => redrawn(groups[group], group)));
  }

  dress = (scene) => scene;

  prompt() {
    const choose = (group) => {
      this.group = group;
      this.table.changed();
    };
    const letter = (text, group) => {
      const attributes = { type: "button", class: "option letter", "data-key": `group${text}`, "aria-pressed": group === this.group };
      return h("button", { ...attributes, "--hue": hueOf(group), onclick: () => choose(group) }, text);
    };
    const count = Math.max(3, this.group + 1, this.groups.findLastIndex((spots) => spots.length) + 2);
    return { text: t("pencil.65"), actions: [h("div", { class: "options" }, [...LETTERS].slice(0, count).map(letter)), this.buttons()] };
  }

  #firstFree() {
    return Math.max(0, [...LETTERS].findIndex((_, group) => !this.groups[group]?.length));
  }
}

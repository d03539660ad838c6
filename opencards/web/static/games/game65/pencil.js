// Pencil marks of game 65: cards that are meant to leave together share a letter.

import { h } from "../../dom.js";
import { t } from "../../language.js";
import { Pencil, isSame, meets, signsOf } from "../../play/pencil.js";
import { cellNamed } from "../../rules/cards.js";

const LETTERS = "ABCDEFGHJKLMNPQRSTUVW";
const hueOf = (group) => (275 + 137 * group) % 360;

const isGroup = ({ kind }) => kind === "together";
const without = (group, cells) => ({ ...group, cells: group.cells.filter((cell) => !cells.includes(cell)) });

/** A group's letter is its place among the groups, so an empty one stays in the list. */
export function pencilled({ at }, marks) {
  const hasCard = (spot) => at[cellNamed(spot)];
  const tag = (group) => ({ text: LETTERS[group], hue: hueOf(group), words: t("pencil.group", { letter: LETTERS[group] }) });
  const tags = marks.filter(isGroup).flatMap(({ cells }, group) => cells.filter(hasCard).map((spot) => [spot, tag(group % LETTERS.length)]));
  return { tags: Object.fromEntries(tags), signs: signsOf(marks.filter(({ cells }) => cells.every(hasCard))) };
}

/** Groups that hints have proved are `sure`, and join if they meet. A player's own guess gives up its cards. */
export function withMark(marks, mark) {
  if (["apart", "not_group", "before"].includes(mark.kind)) return marks.some((each) => isSame(each, mark)) ? marks : [...marks, mark];
  if (!isGroup(mark)) return marks;
  const known = marks.filter((each) => each.sure && meets(each, mark));
  const group = { kind: "together", cells: [...new Set([...known, mark].flatMap(({ cells }) => cells))].sort(), sure: true };
  const others = marks.map((each) => (isGroup(each) ? without(each, group.cells) : each));
  const free = others.findIndex((each, n) => isGroup(each) && !each.cells.length && marks[n].cells.length);
  return free < 0 ? [...others, group] : Object.assign(others, { [free]: group });
}

export class Pencil65 extends Pencil {
  group = this.#firstFree();

  tap(spot) {
    if (!this.position.at[cellNamed(spot)]) return this.table.refuse(t("pencil.65"), spot);
    const redrawn = (group = { kind: "together", cells: [] }, n) =>
      group.cells.includes(spot) || n !== this.group ? without(group, [spot]) : { kind: "together", cells: [...group.cells, spot] };
    this.draw((marks) => {
      const groups = marks.filter(isGroup);
      return [...Array.from({ length: Math.max(groups.length, this.group + 1) }, (_, n) => redrawn(groups[n], n)), ...marks.filter((mark) => !isGroup(mark))];
    });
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
    const count = Math.max(3, this.group + 1, this.marks.filter(isGroup).findLastIndex(({ cells }) => cells.length) + 2);
    return { text: t("pencil.65"), actions: [h("div", { class: "options" }, [...LETTERS].slice(0, count).map(letter)), this.buttons()] };
  }

  #firstFree() {
    return Math.max(0, [...LETTERS].findIndex((_, group) => !this.marks.filter(isGroup)[group]?.cells.length));
  }
}

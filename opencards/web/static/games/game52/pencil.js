// Pencil marks of game 52: an astray card is paired with the empty neighbour that is meant to lift it.

import { t } from "../../language.js";
import { Pencil, isSame, meets, signsOf } from "../../play/pencil.js";
import { cellName, cellNamed, isCellName } from "../../rules/cards.js";
import { NEIGHBOURS, isAstray } from "./rules.js";

const canLift = (position, lifter, card) => !position.at[lifter] && isAstray(position, card) && NEIGHBOURS[lifter].includes(card);
const canPair = (position, one, other) => canLift(position, one, other) || canLift(position, other, one);

const isPair = ({ kind }) => kind === "pair";
const isAboutBoth = (mark, other) => mark.cells.length === 2 && mark.cells.every((cell) => other.cells.includes(cell));

/** A mark is drawn for as long as its cells are as they were. */
export function pencilled(position, marks) {
  const holds = ({ kind, cells }) =>
    kind.endsWith("pair") ? cells.length === 2 && canPair(position, ...cells.map(cellNamed)) : cells.every((cell) => !position.at[cellNamed(cell)]);
  const live = marks.filter(holds);
  return { links: live.filter(isPair).map(({ cells }) => cells), signs: signsOf(live) };
}

/** A pair says more than any other mark of its cells, and takes their place. */
export function withMark(marks, mark) {
  if (!["pair", "not_pair", "needed", "idle"].includes(mark.kind) || marks.some((each) => isSame(each, mark))) return marks;
  const yields = (each) => (isPair(mark) ? meets(each, mark) : isPair(each) && (mark.cells.length === 1 ? mark.kind === "idle" && meets(each, mark) : isAboutBoth(mark, each)));
  return [...marks.filter((each) => !yields(each)), mark];
}

export class Pencil52 extends Pencil {
  first = null; // the spot that waits for its partner

  tap(spot) {
    const { first } = this;
    const completes = this.#partners(first).includes(spot);
    this.first = completes || spot === first || !this.#partners(spot).length ? null : spot;
    if (!completes) return first || this.first ? this.table.changed() : this.table.refuse(t("pencil.52"), spot);
    const pair = { kind: "pair", cells: [first, spot] };
    const isThere = (mark) => isPair(mark) && isAboutBoth(mark, pair);
    this.draw((marks) => (marks.some(isThere) ? marks.filter((mark) => !isThere(mark)) : withMark(marks, pair)));
  }

  dress = (scene) => ({ ...scene, marks: { pencilled: [this.first], partner: this.#partners(this.first) } });

  prompt = () => ({ text: t("pencil.52"), actions: this.buttons() });

  #partners(spot) {
    if (!isCellName(spot)) return [];
    return NEIGHBOURS[cellNamed(spot)].filter((cell) => canPair(this.position, cellNamed(spot), cell)).map(cellName);
  }
}

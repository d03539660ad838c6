// Pencil marks of game 52: an astray card is paired with the empty neighbour that is meant to lift it.

import { t } from "../../language.js";
import { Pencil } from "../../play/pencil.js";
import { cellName, cellNamed, isCellName } from "../../rules/cards.js";
import { NEIGHBOURS, isAstray } from "./rules.js";

const canLift = (position, lifter, card) => !position.at[lifter] && isAstray(position, card) && NEIGHBOURS[lifter].includes(card);
const canPair = (position, one, other) => canLift(position, one, other) || canLift(position, other, one);

export const pencilled = (position, pairs) => ({ links: pairs.filter((pair) => pair.length === 2 && canPair(position, ...pair.map(cellNamed))) });

export class Pencil52 extends Pencil {
  first = null; // the spot that waits for its partner

  tap(spot) {
    const { first } = this;
    const completes = this.#partners(first).includes(spot);
    this.first = completes || spot === first || !this.#partners(spot).length ? null : spot;
    if (!completes) return first || this.first ? this.table.changed() : this.table.refuse(t("pencil.52"), spot);
    this.draw((pairs) => {
      const others = pairs.filter((pair) => !pair.includes(first) && !pair.includes(spot));
      return pairs.some((pair) => pair.includes(first) && pair.includes(spot)) ? others : [...others, [first, spot]];
    });
  }

  dress = (scene) => ({ ...scene, marks: { pencilled: [this.first], partner: this.#partners(this.first) } });

  prompt = () => ({ text: t("pencil.52"), actions: this.buttons() });

  #partners(spot) {
    if (!isCellName(spot)) return [];
    return NEIGHBOURS[cellNamed(spot)].filter((cell) => canPair(this.position, cellNamed(spot), cell)).map(cellName);
  }
}

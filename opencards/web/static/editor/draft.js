// A deal that is being entered: a position that may not be legal yet, and the spot that is filled next.
// A game's `entry` gives its first `size`, the `resizable` sides, the `options` to tick, its `highest` value, the
// number of cards `needed` or null, the `order` of its spots, the `cardFor` a face on a spot, and what it `allows`.

import { lookOf } from "../play/games.js";
import { cellNamed, cellsOf, faceOf, valueOf } from "../rules/cards.js";

export const emptyDeal = (game) => ({ game, ...lookOf({ game }).entry.size, at: Array(64).fill(null), stock: [], hand: [], options: {} });

export class Draft {
  constructor(position) {
    this.position = structuredClone(position);
    this.entry = lookOf(position).entry;
    this.cursor = this.#order().find((spot) => !this.cardOn(spot)) ?? this.#order()[0];
  }

  /** The highest value that the game has cards of. */
  get values() {
    return this.entry.highest(this.position);
  }

  get cards() {
    const { at, stock, hand } = this.position;
    return [...at.filter(Boolean), ...stock, ...hand];
  }

  /** How many cards the deal still needs. */
  get missing() {
    return (this.entry.needed(this.position) ?? this.cards.length) - this.cards.length;
  }

  cardOn(spot) {
    const [rack, n] = spot.split(":");
    return (n ? this.position[rack][n] : this.position.at[cellNamed(spot)]) ?? null;
  }

  /** Whether the two decks still have this card to give to the cursor. */
  allows(face) {
    const without = new Draft(this.position);
    without.cursor = this.cursor;
    without.put(null);
    return without.cards.filter((card) => faceOf(card) === face).length < 2 && this.entry.allows(without.position, this.cursor, face);
  }

  /** Put a card on the cursor, or null to empty it, and go on to the next spot. */
  put(face) {
    const { position, cursor } = this;
    const [rack, n] = cursor.split(":");
    if (n) {
      position[rack].splice(Number(n), 1, ...(face ? [face] : []));
      if (face) this.cursor = `${rack}:${this.missing > 0 ? Number(n) + 1 : n}`;
      else this.cursor = `${rack}:${Math.min(n, position[rack].length)}`;
      return;
    }
    position.at[cellNamed(cursor)] = face && this.entry.cardFor(face, cursor);
    const order = this.#order();
    if (order.includes(cursor)) this.cursor = order[order.indexOf(cursor) + 1] ?? cursor;
  }

  resized(size) {
    const position = { ...this.position, ...size };
    const fits = (card) => card && valueOf(card) <= this.entry.highest(position);
    const cells = cellsOf(position);
    const at = position.at.map((card, cell) => (fits(card) && cells.includes(cell) ? card : null));
    return { ...position, at, stock: position.stock.filter(fits), hand: position.hand.filter(fits) };
  }

  /** As one reads a table: from the top left. */
  #order() {
    const cells = cellsOf(this.position).sort((a, b) => (b >> 3) - (a >> 3) || a - b);
    return this.entry.order(this.position, cells);
  }
}

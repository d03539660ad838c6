// A deal that is being entered: a position that may not be legal yet, and the spot that is filled next.

import { cellName, cellNamed, cellsOf, faceOf, isCellName, isDark, valueOf } from "../rules/cards.js";
import { ownerOf } from "../rules/game52.js";

export const OPTIONS = { 65: { crossing: "single", removal: "forced", overlay: "yes" }, 52: { chain: "yes" } };

export function emptyDeal(game) {
  const size = game === 52 ? { files: 8, ranks: 3 } : { files: 4, ranks: 4 };
  return { game, ...size, at: Array(64).fill(null), stock: [], hand: [], options: {} };
}

export class Draft {
  constructor(position) {
    this.position = structuredClone(position);
    this.cursor = this.#order().find((spot) => !this.cardOn(spot)) ?? this.#order()[0];
  }

  /** The highest value that the game has cards of. */
  get values() {
    return this.position.game === 52 ? this.position.ranks : 8;
  }

  get cards() {
    const { at, stock, hand } = this.position;
    return [...at.filter(Boolean), ...stock, ...hand];
  }

  /** How many cards game 52 still needs. */
  get missing() {
    return this.position.game === 52 ? 8 * this.values - this.cards.length : 0;
  }

  cardOn(spot) {
    const [rack, n] = spot.split(":");
    return (n ? this.position[rack][n] : this.position.at[cellNamed(spot)]) ?? null;
  }

  /** Whether the two decks still have this card to give to the cursor. */
  allows(face) {
    const { position, cursor } = this;
    const replaced = this.cardOn(cursor) && faceOf(this.cardOn(cursor)) === face;
    const copies = (cards) => cards.filter((card) => faceOf(card) === face).length - replaced;
    if (copies(this.cards) >= 2) return false;
    if (position.game === 65 || cursor.startsWith("hand")) return true;
    if (!isCellName(cursor)) return copies(position.stock) < 1;
    if (ownerOf(position, cellNamed(cursor)) === face) return true;
    const astray = position.at.filter((card, cell) => card && ownerOf(position, cell) !== faceOf(card));
    return isDark(cellNamed(cursor)) && copies(astray) < 1;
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
    const cell = cellNamed(cursor);
    position.at[cell] = face && position.game === 52 && isDark(cell) ? `${face[0]}0${face[1]}` : face;
    const order = this.#order();
    if (order.includes(cursor)) this.cursor = order[order.indexOf(cursor) + 1] ?? cursor;
  }

  resized(size) {
    const position = { ...this.position, ...size };
    const fits = (card) => card && (position.game === 65 || valueOf(card) <= position.ranks);
    const cells = cellsOf(position);
    const at = position.at.map((card, cell) => (fits(card) && cells.includes(cell) ? card : null));
    return { ...position, at, stock: position.stock.filter(fits), hand: position.hand.filter(fits) };
  }

  /** As one reads a table: from the top left, and in game 52 the dark cells and then the stock. */
  #order() {
    const { game, stock } = this.position;
    const cells = cellsOf(this.position).sort((a, b) => (b >> 3) - (a >> 3) || a - b);
    return game === 52 ? [...cells.filter(isDark).map(cellName), `stock:${stock.length}`] : cells.map(cellName);
  }
}

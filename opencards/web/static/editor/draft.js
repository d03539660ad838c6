// A deal that is being entered: a position that may not be legal yet, and the spot that is filled next.
// A game's `entry` gives the `resizable` sides, the values of its `options` from the default on, its `highest` value,
// the number of cards `needed` or null, the `order` of its spots, the `cardFor` a spot, and what it `allows`.

import { lookOf } from "../play/games.js";
import { cellNamed, cellsOf, faceOf, isCellName, valueOf } from "../rules/cards.js";

export const FULL_BOARD = { files: 8, ranks: 8 };
export const emptyDeal = (game) => ({ game, ...FULL_BOARD, at: Array(64).fill(null), stock: [], hand: [], options: {} });

// With real cards the stock is unseen, so only the layout is entered.
export const BY_THE_BOOK = { face: "stock", end: "stock" };
export const isLayout = ({ options }) => options.face === "stock";

export class Draft {
  constructor(position, cursor = null) {
    this.position = structuredClone(position);
    this.entry = lookOf(position).entry;
    this.cursor = cursor ?? this.#order().find((spot) => !this.cardOn(spot)) ?? this.#order()[0];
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

  /** On the board, a card can be inserted only if the last cell is free. */
  get hasRoom() {
    const cells = this.#cellsFromCursor();
    return isCellName(this.cursor) ? cells.length > 0 && !this.cardOn(cells.at(-1)) : true;
  }

  /** Whether the two decks still have this card to give to the cursor. */
  allows(face, inserting) {
    const rest = new Draft(this.position, this.cursor);
    if (!inserting) rest.#set(this.cursor, null);
    return rest.cards.filter((card) => faceOf(card) === face).length < 2 && this.entry.allows(rest.position, this.cursor, face);
  }

  /** Put a card on the cursor, or null to empty it, and go on to the next spot. */
  put(face) {
    const { cursor } = this;
    const [rack, n] = cursor.split(":");
    this.#set(cursor, face);
    const order = this.#order();
    if (n) this.cursor = `${rack}:${face && this.missing > 0 ? Number(n) + 1 : n}`;
    else if (order.includes(cursor)) this.cursor = order[order.indexOf(cursor) + 1] ?? cursor;
  }

  /** As `put`, but what lies from the cursor on moves up one place. */
  insert(face) {
    const [rack, n] = this.cursor.split(":");
    if (n) this.position[rack].splice(Number(n), 0, null);
    const cells = this.#cellsFromCursor();
    for (let later = cells.length - 1; later > 0; later--) this.#set(cells[later], this.cardOn(cells[later - 1]));
    this.put(face);
  }

  /** The other way round: the cursor's card goes, and what lies after it moves back one place. */
  remove() {
    const cells = this.#cellsFromCursor();
    if (!cells.length) this.#set(this.cursor, null);
    cells.forEach((cell, n) => this.#set(cell, cells[n + 1] && this.cardOn(cells[n + 1])));
  }

  swap(spot) {
    const changes = [[this.cursor, this.cardOn(spot)], [spot, this.cardOn(this.cursor)]];
    // A rack closes up when a card leaves it, so that comes last.
    for (const change of changes[0][1] ? changes : changes.reverse()) this.#set(...change);
    this.cursor = isCellName(spot) || this.cardOn(spot) ? spot : this.#order().at(-1);
  }

  #set(spot, card) {
    const [rack, n] = spot.split(":");
    const cards = card ? [this.entry.cardFor(card, spot)] : [];
    if (n) this.position[rack].splice(Number(n), 1, ...cards);
    else this.position.at[cellNamed(spot)] = cards[0] ?? null;
  }

  #cellsFromCursor() {
    const cells = this.#order().filter(isCellName);
    return cells.includes(this.cursor) ? cells.slice(cells.indexOf(this.cursor)) : [];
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

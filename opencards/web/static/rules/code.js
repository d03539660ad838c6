// Codes as opencards prints them. What a user types goes to the server's reader first, and never here.

import { GAMES, rulesOf } from "./games.js";

const cardsIn = (text) => (text.match(/[1-8]0?[RYGB]|\./g) ?? []).map((name) => (name === "." ? null : name));

/** `options` holds only those that are not at their default. */
export function readCode(code) {
  const [game, rest] = code.split(":");
  const [grid, ...fields] = rest.split(",");
  const rows = grid.split("/").map(cardsIn).reverse();
  const at = Array(64).fill(null);
  rows.forEach((row, rank) => at.splice(8 * rank, row.length, ...row));
  const { stock = "", hand = "", ...options } = Object.fromEntries(fields.map((field) => field.split("=")));
  const piles = { stock: cardsIn(stock), hand: cardsIn(hand) };
  return { game: Number(game), files: rows[0].length, ranks: rows.length, at, ...piles, options };
}

export function codeOf({ game, files, ranks, at, stock, hand, options }) {
  const row = (rank) => at.slice(8 * rank, 8 * rank + files).map((card) => card ?? ".").join("");
  const parts = [`${game}:${Array.from({ length: ranks }, (_, n) => row(ranks - 1 - n)).join("/")}`];
  if (rulesOf({ game }).HAS_STOCK) parts.push(`stock=${stock.join("")}`);
  if (hand.length) parts.push(`hand=${hand.join("")}`);
  return [...parts, ...Object.entries(options).map((option) => option.join("="))].join(",");
}

/** Whether a text from a link or a file is a code as it is printed, of a position that can be played. */
export function isCode(text) {
  if (typeof text !== "string" || !/^\d+:[\w./,=+-]{1,999}$/.test(text)) return false;
  const position = readCode(text);
  const { game, files, ranks } = position;
  return GAMES.includes(game) && files > 0 && files <= 8 && ranks <= 8 && codeOf(position) === text && (rulesOf(position).hasItsCards?.(position) ?? true);
}

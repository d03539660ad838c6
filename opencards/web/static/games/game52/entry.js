// Entering a deal of game 52 in the editor. editor/draft.js says what each part is for.

import { cellName, cellNamed, faceOf, isCellName, isDark } from "../../rules/cards.js";
import { astrayCells, ownerOf } from "./rules.js";

export const entry = {
  resizable: ["ranks"],
  options: { chain: ["no", "yes"], end: ["hand", "stock"] },
  highest: ({ ranks }) => ranks,
  needed: ({ ranks, options }) => (options.face ? 4 : 8) * ranks,
  order: ({ stock, options }, cells) => [...cells.filter(isDark).map(cellName), ...(options.face ? [] : [`stock:${stock.length}`])],
  cardFor: (card, spot) => (isCellName(spot) && isDark(cellNamed(spot)) ? `${card[0]}0${card.at(-1)}` : faceOf(card)),

  /** One deck makes the stock, and the other lies on the dark cells. */
  allows(position, spot, face) {
    const lacks = (cards) => !cards.map(faceOf).includes(face);
    if (position.options.face) return isDark(cellNamed(spot)) && lacks(position.at.filter(Boolean));
    if (!isCellName(spot)) return spot.startsWith("hand") || lacks(position.stock);
    if (ownerOf(position, cellNamed(spot)) === face) return true;
    return isDark(cellNamed(spot)) && lacks(astrayCells(position).map((cell) => position.at[cell]));
  },
};

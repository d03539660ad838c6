// Entering a deal of game 65 in the editor. editor/draft.js says what each part is for.

import { cellName } from "../../rules/cards.js";

export const entry = {
  size: { files: 4, ranks: 4 },
  resizable: ["files", "ranks"],
  options: { crossing: "single", removal: "forced", overlay: "yes" },
  highest: () => 8,
  needed: () => null,
  order: (_, cells) => cells.map(cellName),
  cardFor: (card) => card,
  allows: () => true,
};

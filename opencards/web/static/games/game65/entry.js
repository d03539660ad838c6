// Entering a deal of game 65 in the editor. editor/draft.js says what each part is for.

import { cellName } from "../../rules/cards.js";

export const entry = {
  resizable: ["files", "ranks"],
  options: {
    crossing: ["all", "single"],
    removal: ["optional", "forced"],
    overlay: ["no", "yes"],
    "shortest-line": ["3", "4", "5"],
    lines: ["suit+value+run", "suit+value", "suit+run", "value+run", "suit", "value", "run"],
    wrap: ["no", "yes"],
  },
  highest: () => 8,
  needed: () => null,
  order: (_, cells) => cells.map(cellName),
  cardFor: (card) => card,
  allows: () => true,
};

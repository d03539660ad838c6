// A state from the server, or a picture of one, as the board takes it.

import { cellName, cellsOf } from "../rules/cards.js";

export function sceneOf(look, picture) {
  const { files, ranks } = picture;
  const spots = Object.fromEntries(cellsOf(picture).map(cellName).map((name) => [name, look.spot(picture, name)]));
  return { files, ranks, spots, racks: look.racks?.(picture, spots) };
}

/** A person who plays north against the computer sees the board from that side. */
export const isFlipped = (look, { seats }) => Boolean(look.sides) && seats[0] !== "human" && seats[1] === "human";

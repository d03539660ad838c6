// How each game is shown, and how its moves are made.
//
// A turn has tap, grab and drop, as a board reports them, and scene(), prompt() and `begun`. It answers
// through the table's changed(effects), refuse(text, spot), cancel() and play(move, effects).

import * as show52 from "./show52.js";
import * as show65 from "./show65.js";
import { Turn52 } from "./turn52.js";
import { Turn65 } from "./turn65.js";

const LOOKS = { 65: { ...show65, Turn: Turn65 }, 52: { ...show52, Turn: Turn52 } };

export const lookOf = (position) => LOOKS[position.game];

/** `scene`, with a move pointed out. */
export function pointing(scene, position, move) {
  const { spots, arrows } = lookOf(position).pointers(position, move);
  return { ...scene, marks: { ...scene.marks, hinted: spots }, arrows };
}

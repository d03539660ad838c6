// A game that the server keeps, in the viewer: what the players saw, a move at a time.

import { saying } from "../language.js";
import { viewer } from "../play/viewer.js";
import { servedLookOf } from "./games.js";
import { isFlipped, sceneOf } from "./scene.js";
import { effectsOf, pointersOf } from "./steps.js";
import { moveText, resultOf } from "./words.js";

/** `state` has its `pictures`. The replay starts before the move `at`. */
export function replayOf(state, at, onClose) {
  const { history, pictures, outcome, id } = state;
  const game = servedLookOf(state);
  const look = {
    scene: (picture) => ({ ...sceneOf(game, picture), flipped: isFlipped(game, state) }),
    pointers: (_, step) => pointersOf(step),
    effects: (_, step) => effectsOf(step, false),
    describe: (_, step) => moveText(state, step),
  };
  const ending = outcome === "playing" ? { key: "tables.present" } : { key: "words.plain", values: { text: resultOf(state).title } };
  const slides = [...history.map((move) => ({ move })), { ending }];
  const show = { title: saying("replay"), slides, at: Math.min(at, history.length) };
  const element = viewer(show, { owner: id, positions: pictures, look, onClose });
  element.classList.toggle("duel", Boolean(game.sides));
  return element;
}

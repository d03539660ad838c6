// One game's moves, with undo and redo, saved after every change.

import { today } from "../dates.js";
import { readCode } from "../rules/code.js";
import { rulesOf } from "../rules/games.js";
import { storeGame, stored } from "../storage.js";

const wholeNumber = (value) => (Number.isInteger(value) && value > 0 ? value : 0);

export class History {
  /** A game without an `id` is not saved. */
  constructor(code, id = null) {
    const found = id && stored().games[id];
    const saved = found?.code === code ? found : {};
    Object.assign(this, { code, id, positions: [readCode(code)], moves: [] });
    this.rules = rulesOf(this.positions[0]);
    this.#restore(saved.moves ?? []);
    this.made = Math.min(wholeNumber(saved.made), this.moves.length);
    this.help = { hints: wholeNumber(saved.hints), undos: wholeNumber(saved.undos), revealed: saved.revealed === true };
    this.begun = saved.begun ?? today();
    this.won = saved.won ?? null;
  }

  get position() {
    return this.positions[this.made];
  }

  play(move) {
    this.moves.length = this.made;
    this.positions.length = this.made + 1;
    this.#append(move);
    this.goTo(this.made + 1);
  }

  goTo(made) {
    if (made < this.made) this.help.undos += 1;
    this.made = made;
    if (this.rules.isSolved(this.position)) this.won ??= { on: today(), moves: made, ...this.help };
    this.save();
  }

  save() {
    const { code, moves, made, begun, won } = this;
    if (this.id) storeGame(this.id, { code, moves, made, ...this.help, begun, won });
  }

  #append(move) {
    this.positions.push(this.rules.play(this.positions.at(-1), move));
    this.moves.push(move);
  }

  /** A damaged record keeps its moves up to the first bad one. */
  #restore(moves) {
    try {
      for (const move of moves) {
        if (!this.rules.isLegal(this.positions.at(-1), move)) return;
        this.#append(move);
      }
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
    }
  }
}

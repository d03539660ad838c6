// One game's moves, with undo and redo, and the help that was taken. It is saved after every change.

import { today } from "../dates.js";
import { codeOf, readCode } from "../rules/code.js";
import { rulesOf } from "../rules/games.js";
import { isTouched, mended, savedGame, storeGame } from "../storage.js";

export const hashOf = (text) => [...text].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16777619), 2166136261) >>> 0;

/** The trail has a letter for each move: "h" if help was taken there, "c" if it was corrected, and else ".". */
function markTrail(record, made, letter) {
  const trail = record.trail.padEnd(made + 1, ".");
  if (trail[made] !== "h") record.trail = trail.slice(0, made) + letter + trail.slice(made + 1);
}

export class History {
  unsavedSeconds = 0;

  /** A game without an `id` is not saved. `about` is what its record should say of the puzzle. */
  constructor(code, id = null, about = {}) {
    Object.assign(this, { code, id, about, rules: rulesOf(readCode(code)), record: mended({ code }) });
    this.#load();
  }

  get position() {
    return this.positions[this.made];
  }

  get seconds() {
    const { won, seconds } = this.record;
    return won ? won.seconds : seconds === null ? null : seconds + this.unsavedSeconds;
  }

  /** Take over what another tab has saved. True if that changes the moves. */
  catchUp() {
    const line = () => JSON.stringify([this.moves, this.made]);
    const before = line();
    this.#load();
    return line() !== before;
  }

  play(move) {
    const replaced = this.positions[this.made + 1];
    if (replaced && codeOf(replaced) !== codeOf(this.rules.play(this.position, move))) this.#save((record) => markTrail(record, this.made, "c"));
    this.moves.length = this.made;
    this.positions.length = this.made + 1;
    this.#append(move);
    this.goTo(this.made + 1);
  }

  goTo(made) {
    this.#save((record) => {
      if (made < this.made) record.undos += 1;
      Object.assign(record, { moves: [...this.moves], made });
      const { hints, undos, revealed, seconds } = record;
      const trail = record.trail.padEnd(made, ".").slice(0, made);
      if (this.rules.isSolved(this.positions[made])) record.won ??= { on: today(), moves: made, hints, undos, revealed, seconds, trail };
    });
    this.made = made;
  }

  /** Help tells the player `facts` about the position. It counts as a hint if one of them is news, or if it is `always` counted. */
  countHelp(facts, { aboutMove = this.made, always = false } = {}) {
    this.#save((record) => {
      const news = facts.map((fact) => hashOf(fact + codeOf(this.position))).filter((fact) => !record.helped.includes(fact));
      record.helped.push(...news);
      record.hints += always || news.length > 0;
      markTrail(record, aboutMove, "h");
    });
  }

  reveal() {
    this.#save((record) => (record.revealed = true));
  }

  drawMarks(change) {
    this.#save((record) => (record.pencil = change(record.pencil)));
  }

  saveTime() {
    this.#save(() => {});
  }

  /** Read afresh for each change, so that nothing which another tab has added is written over. */
  #saved() {
    const found = this.id && savedGame(this.id);
    if (found?.code === this.code) return found;
    // Another tab has begun this day with other cards, so this game moves aside.
    if (isTouched(found)) this.id = `code/${this.code}`;
    return this.record;
  }

  #save(change) {
    this.record = this.#saved();
    if (this.record.seconds !== null) this.record.seconds += this.unsavedSeconds;
    this.unsavedSeconds = 0;
    change(this.record);
    if (this.id) storeGame(this.id, { ...this.record, about: { ...this.record.about, ...this.about }, on: today() });
  }

  /** A damaged record keeps its moves up to the first bad one. */
  #load() {
    Object.assign(this, { record: this.#saved(), positions: [readCode(this.code)], moves: [] });
    try {
      for (const move of this.record.moves) {
        if (!this.rules.isLegal(this.positions.at(-1), move)) break;
        this.#append(move);
      }
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
    }
    this.made = Math.min(this.record.made, this.moves.length);
  }

  #append(move) {
    this.positions.push(this.rules.play(this.positions.at(-1), move));
    this.moves.push(move);
  }
}

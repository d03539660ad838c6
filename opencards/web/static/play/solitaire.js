// An open solitaire at the table. The browser keeps the game, and is its referee.

import { told } from "../board/card.js";
import { fill, h, wantsMotion } from "../dom.js";
import { t } from "../language.js";
import { isForced, outcomeOf } from "../rules/games.js";
import { adviser } from "../search/oracle.js";
import { store, stored } from "../storage.js";
import { button, checkbox, failureText, icon, tool } from "../widgets.js";
import { check, hint, rewind, solution, waysBack } from "./advice.js";
import { isLearnt, lessonOn, lookOf } from "./games.js";
import { Table, counts } from "./table.js";
import { timer } from "./timer.js";
import { keptShow, viewer } from "./viewer.js";

const SWITCHES = { timer: true, auto: false }; // the settings of play, as they are at first
const FORCED_TURN_MS = 750; // long enough to see the turn before it

const apology = (error) => () => ({ text: failureText(error), tone: "bad" });

export const isOn = (name) => stored().settings[name] ?? SWITCHES[name];

export class SolitaireTable extends Table {
  /** `puzzle` may have a `par` and shipped reasons. `winActions()` gives the buttons of a won game, and `stake()` what watching the solution would cost. */
  constructor(history, puzzle, { isLesson = false, stake = null, winActions = () => [], onMove = () => {}, aside = null }) {
    const switches = h("div", { class: "switches" });
    super("", switches, aside);
    Object.assign(this, { history, par: puzzle.par, isLesson, stake, winActions, onMove, look: lookOf(history.position), advise: adviser(puzzle) });
    this.timer = timer(history, this.element);
    fill(switches, Object.keys(SWITCHES).map((name) => checkbox(name, t(`switch.${name}`), isOn(name), (on) => this.#switch(name, on))));
    this.startTurn();
    if (keptShow(history.code)) this.watch(keptShow(history.code));
    else if (history.made === history.moves.length) this.#playIfForced();
    globalThis.onstorage = () => this.#onStorage();
  }

  get position() {
    return this.history.position;
  }

  newTurn() {
    this.outcome = outcomeOf(this.position);
    return this.outcome === "playing" ? new this.look.Turn(this.position, this) : null;
  }

  /** A hint is drawn as it would be if it were kept. */
  scene() {
    const { look, position, history, advice } = this;
    return { ...look.scene(position), ...look.pencilled(position, (advice?.pencil ?? []).reduce(look.withMark, history.record.pencil)) };
  }

  /** What a step of a hint offers: to keep its marks, unless they hold only in a trial, and a lesson that is not done. */
  offersFor({ rule, marks, depth }) {
    const { look, history, position: { game } } = this;
    const kept = (pencil) => marks.reduce(look.withMark, pencil);
    const isNews = JSON.stringify(kept(history.record.pencil)) !== JSON.stringify(history.record.pencil);
    const keep = () => {
      history.drawMarks(kept);
      this.changed();
    };
    const lesson = !this.isLesson && lessonOn(game, rule);
    return [
      !depth && kept([]).length > 0 && tool(isNews ? "pencil" : "done", "hint.keep", keep, isNews, t(isNews ? "hint.keep" : "hint.kept")),
      lesson && !isLearnt(game, lesson) && h("a", { class: "tool", "data-key": "hint.lesson", href: `#/learn/${game}/${lesson}` }, icon("book"), t("hint.lesson")),
    ];
  }

  pointers = (move) => this.turn?.nextOf?.(move) ?? this.look.pointers(this.position, move);
  inWords = (move) => this.turn?.nextOf?.(move).words ?? this.look.describe(this.position, move);
  data = () => ({ outcome: this.outcome });

  standing() {
    const { par, history: { made } } = this;
    return counts(t(par ? "movesOfPar" : "moves", { made, par }), isOn("timer") && this.timer, told(this.look.score(this.position)));
  }

  prompt() {
    const { par, history: { position: { game }, made } } = this;
    const shorter = par && made > par && [" ", t("overPar", { par })];
    if (this.outcome === "solved") return { text: [t(`won.${game}`), shorter], tone: "good", actions: this.winActions() };
    return this.turn?.prompt() ?? { text: t(`lost.${game}`), tone: "bad", actions: waysBack(this) };
  }

  commands() {
    const { made, moves, position } = this.history;
    const [begun, unsolved] = [Boolean(this.turn?.begun), this.outcome !== "solved"];
    const marking = this.turn instanceof this.look.Pencil;
    const redo = () => {
      this.goTo(made + 1, this.look.effects(position, moves[made]));
      this.onMove(this.outcome);
    };
    return [
      ["undo", "undo", () => (begun ? this.cancel() : this.goTo(this.#lastChoice())), begun || made > 0, "KeyU"],
      ["redo", "redo", redo, made < moves.length, "KeyR"],
      ["restart", "restart", () => this.goTo(0), begun || made > 0],
      ["pencil", "pencil", () => (marking ? this.cancel() : this.handTo(new this.look.Pencil(this))), Boolean(this.turn), "KeyP"],
      ["hint", "hint", () => (this.advice ? this.advice.onward() : this.consult(hint())), unsolved, "KeyH"],
      ["check", "check", () => this.consult(check), unsolved, "KeyW"],
      ["play", "solution", () => this.#askForSolution(), true],
    ];
  }

  play(move, effects) {
    if (this.#wasBehind()) return;
    this.history.play(move);
    this.startTurn(effects);
    this.onMove(this.outcome);
    this.#playIfForced();
  }

  goTo(made, effects = null) {
    if (this.#wasBehind()) return;
    this.history.goTo(made);
    this.startTurn(effects);
  }

  /** `ask` is a function of advice.js. */
  async consult(ask) {
    const waiting = { text: t("advice.thinking"), tone: "waiting" };
    this.cancel();
    this.changed(null, waiting);
    const answer = await ask(this).catch(apology);
    if (this.note === waiting && this.element.isConnected) this.changed(null, answer());
  }

  /** As `consult`, for help that was not asked for: the player may go on meanwhile. */
  async volunteer(ask) {
    const { position } = this;
    const answer = await ask(this).catch(apology);
    if (position === this.position) this.changed(null, answer());
  }

  watch(show, playing = false) {
    const onClose = () => {
      fill(this.element, this.playing);
      this.board.focus();
    };
    const goBack = (close) => {
      close();
      this.consult(rewind);
    };
    const actions = (close) => show.rewinds && button("rewind", () => goBack(close));
    fill(this.element, viewer(show, { owner: this.history.code, playing, onClose, actions }));
    this.element.querySelector('[data-key="watch"], [data-key="next"]').focus({ preventScroll: true });
  }

  #switch(name, on) {
    store(({ settings }) => (settings[name] = on));
    this.changed(null, this.note);
    this.#playIfForced();
  }

  #playIfForced() {
    const { turn, position, history } = this;
    if (!turn || !isOn("auto") || !isForced(position)) return;
    const [move] = history.rules.legalMoves(position);
    const isStillDue = () => this.turn === turn && !turn.begun && isOn("auto") && this.playing.isConnected;
    setTimeout(() => isStillDue() && this.play(move, this.look.effects(position, move)), FORCED_TURN_MS / (wantsMotion() ? 1 : 3));
  }

  /** Undo goes back over the turns that play themselves. */
  #lastChoice() {
    const { positions, made } = this.history;
    return isOn("auto") ? Math.max(0, positions.slice(0, made).findLastIndex((position) => !isForced(position))) : made - 1;
  }

  #onStorage() {
    const marks = () => JSON.stringify(this.history.record.pencil);
    const before = marks();
    if (!this.#wasBehind() && marks() !== before) this.changed(null, this.note);
  }

  /** Show what another tab has played. A tab that slept has not heard of it, so this comes before each move too. */
  #wasBehind() {
    if (!this.history.catchUp()) return false;
    this.startTurn();
    this.changed(null, { ...this.prompt(), text: [t("error.stale"), " ", this.prompt().text] });
    return true;
  }

  #askForSolution() {
    const { won, revealed } = this.history.record;
    if (!this.stake || won || revealed) return this.consult(solution);
    const actions = [button("reveal", () => this.consult(solution), "primary"), button("cancel", () => this.changed())];
    this.changed(null, { text: this.stake(), actions });
  }
}

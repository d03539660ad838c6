// An open solitaire at the table. The browser keeps the game, and is its referee.

import { fill } from "../dom.js";
import { outcomeOf } from "../rules/games.js";
import { t } from "../language.js";
import { button, failureText } from "../widgets.js";
import { check, hint, rewindButton, solution } from "./advice.js";
import { lookOf } from "./games.js";
import { Table, counts } from "./table.js";
import { solutionViewer } from "./viewer.js";

export class SolitaireTable extends Table {
  /** `winActions()` gives the buttons of a won game, and `stake()` what watching the solution would cost. */
  constructor(history, { par = null, stake = null, winActions = () => [], onMove = () => {}, aside = null }) {
    super("", aside);
    Object.assign(this, { history, par, stake, winActions, onMove, look: lookOf(history.position) });
    this.startTurn();
    globalThis.onstorage = () => this.#wasBehind();
  }

  get position() {
    return this.history.position;
  }

  newTurn() {
    this.outcome = outcomeOf(this.position);
    return this.outcome === "playing" ? new this.look.Turn(this.position, this) : null;
  }

  scene = () => this.look.scene(this.position);
  pointers = (move) => this.look.pointers(this.position, move);
  data = () => ({ outcome: this.outcome });

  standing() {
    const { par, history: { made } } = this;
    return counts(t(par ? "movesOfPar" : "moves", { made, par }), this.look.score(this.position));
  }

  prompt() {
    const { position: { game }, made } = this.history;
    if (this.outcome === "solved") return { text: t(`won.${game}`), tone: "good", actions: this.winActions() };
    return this.turn?.prompt() ?? { text: t(`lost.${game}`), tone: "bad", actions: [made > 0 && rewindButton(this)] };
  }

  commands() {
    const { made, moves, position } = this.history;
    const [begun, unsolved] = [Boolean(this.turn?.begun), this.outcome !== "solved"];
    const redo = () => {
      this.goTo(made + 1, this.look.effects(position, moves[made]));
      this.onMove(this.outcome);
    };
    return [
      ["undo", "undo", () => (begun ? this.cancel() : this.goTo(made - 1)), begun || made > 0, "KeyU"],
      ["redo", "redo", redo, made < moves.length, "KeyR"],
      ["restart", "restart", () => this.goTo(0), begun || made > 0],
      ["hint", "hint", () => this.consult(hint), unsolved, "KeyH"],
      ["check", "check", () => this.consult(check), unsolved, "KeyW"],
      ["play", "solution", () => this.#askForSolution(), true],
    ];
  }

  play(move, effects) {
    if (this.#wasBehind()) return;
    this.history.play(move);
    this.startTurn(effects);
    this.onMove(this.outcome);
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
    const answer = await ask(this).catch((error) => () => ({ text: failureText(error), tone: "bad" }));
    if (this.note === waiting && this.element.isConnected) this.changed(null, answer());
  }

  watch(start, moves, title) {
    const onClose = () => {
      fill(this.element, this.playing);
      this.board.focus();
    };
    fill(this.element, solutionViewer(start, moves, { title, playing: true, onClose }));
    this.element.querySelector('[data-key="watch"]').focus({ preventScroll: true });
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

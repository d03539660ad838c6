// A game being played: the board, the message beside it, and the tools.

import { Board } from "../board/board.js";
import { shake } from "../board/motion.js";
import { fill, h } from "../dom.js";
import { outcomeOf } from "../rules/games.js";
import { t } from "../text/language.js";
import { button, failureText, tool } from "../widgets.js";
import { check, hint, rewindButton, solution } from "./advice.js";
import { lookOf, pointing } from "./games.js";
import { solutionViewer } from "./viewer.js";

export class Table {
  note = null; // a refusal or a piece of advice, shown in place of the turn's prompt
  hinted = null; // a move

  /** `winActions()` gives the buttons of a won game. `stake` is what watching the solution would cost. */
  constructor(history, { par = null, stake = null, winActions = () => [], onMove = () => {}, aside = null }) {
    Object.assign(this, { history, par, stake, winActions, onMove, look: lookOf(history.position) });
    const whilePlaying = (gesture) => (...details) => this.outcome === "playing" && this.turn[gesture](...details);
    this.board = new Board({ tap: whilePlaying("tap"), grab: whilePlaying("grab"), drop: whilePlaying("drop") });
    this.counts = h("p", { class: "counts" });
    this.words = h("p", { role: "status" });
    this.actions = h("div", { class: "actions" });
    this.message = h("div", {}, this.words, this.actions);
    this.tools = h("div", { class: "tools", role: "group", "aria-label": t("tools") });
    const panel = h("div", { class: "panel" }, this.counts, this.message, this.tools, aside);
    this.playing = h("div", { class: "table" }, this.board.element, panel);
    this.element = h("div", {}, this.playing);
    document.onkeydown = (event) => this.#onKey(event); // the newest table has the keys
    this.#startTurn();
  }

  changed(effects = null, note = null) {
    this.note = note;
    this.#draw(effects);
  }

  refuse(text, spot) {
    this.changed(null, { ...this.turn.prompt(), text, tone: "bad" });
    shake(this.board.spot(spot));
  }

  cancel() {
    this.turn = new this.look.Turn(this.history.position, this);
    this.changed();
  }

  play(move, effects) {
    this.history.play(move);
    this.#startTurn(effects);
    this.onMove(this.outcome);
  }

  goTo(made, effects = null) {
    this.history.goTo(made);
    this.#startTurn(effects);
  }

  /** `ask` is a function of advice.js. */
  async consult(ask) {
    const waiting = { text: t("advice.thinking"), tone: "waiting" };
    this.cancel();
    this.changed(null, waiting);
    const answer = await ask(this).catch((error) => () => ({ text: failureText(error), tone: "bad" }));
    if (this.note !== waiting || !this.element.isConnected) return;
    this.changed(null, answer());
    this.history.save();
  }

  watch(start, moves, title) {
    const onClose = () => {
      fill(this.element, this.playing);
      this.board.focus();
    };
    fill(this.element, solutionViewer(start, moves, { title, playing: true, onClose }));
    this.element.querySelector('[data-key="watch"]').focus({ preventScroll: true });
  }

  #startTurn(effects = null) {
    this.outcome = outcomeOf(this.history.position);
    this.hinted = null;
    this.turn = new this.look.Turn(this.history.position, this);
    this.changed(effects);
  }

  #commands() {
    const { history, outcome, turn } = this;
    const { made, moves, position } = history;
    const redo = () => {
      this.goTo(made + 1, this.look.effects(position, moves[made]));
      this.onMove(this.outcome);
    };
    return [
      ["undo", "undo", () => (turn.begun ? this.cancel() : this.goTo(made - 1)), turn.begun || made > 0, "KeyU"],
      ["redo", "redo", redo, made < moves.length, "KeyR"],
      ["restart", "restart", () => this.goTo(0), turn.begun || made > 0],
      ["hint", "hint", () => this.consult(hint), outcome !== "solved", "KeyH"],
      ["check", "check", () => this.consult(check), outcome !== "solved", "KeyW"],
      ["play", "solution", () => this.#askForSolution(), true],
    ];
  }

  #askForSolution() {
    if (!this.stake || this.history.won || this.history.help.revealed) return this.consult(solution);
    const actions = [button("reveal", () => this.consult(solution), "primary"), button("cancel", () => this.changed())];
    this.changed(null, { text: this.stake, actions });
  }

  /** By the place of the key, so that a Russian layout works too. */
  #onKey(event) {
    if (!this.playing.isConnected || document.querySelector("dialog[open]")) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") this.cancel();
    const [, , action, enabled] = this.#commands().find((command) => command[4] === event.code) ?? [];
    if (enabled) action();
  }

  #prompt() {
    const { position, made } = this.history;
    if (this.outcome === "solved") return { text: t(`won.${position.game}`), tone: "good", actions: this.winActions() };
    if (this.outcome === "lost") return { text: t(`lost.${position.game}`), tone: "bad", actions: [made > 0 && rewindButton(this)] };
    return this.turn.prompt();
  }

  #draw(effects) {
    const { position, made } = this.history;
    const hadFocus = this.playing.contains(document.activeElement);
    const prompt = this.#prompt();
    const { text, tone, marks, actions = this.note?.tone === "hint" ? prompt.actions : [] } = this.note ?? prompt;
    const scene = { ...this.turn.scene(), ...(marks && { marks }) };
    this.board.show(this.hinted && !this.turn.choice ? pointing(scene, position, this.hinted) : scene, effects);
    this.playing.dataset.outcome = this.outcome;
    const moves = t(this.par ? "movesOfPar" : "moves", { made, par: this.par });
    fill(this.counts, h("span", {}, moves), h("span", {}, this.look.score(position)));
    this.message.className = `message ${tone || ""}`;
    fill(this.words, text);
    fill(this.actions, actions);
    fill(this.tools, this.#commands().map((command) => tool(...command)));
    if (hadFocus && !this.playing.contains(document.activeElement)) this.board.focus();
  }
}

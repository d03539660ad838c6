// The table of every game: the board, the message beside it, and the tools. It knows no rules.
//
// A subclass keeps the game, in the browser (solitaire.js) or on the server (tables/served.js), and gives
//   newTurn()   the turn of the person to move, or null
//   scene()     what the board shows, and pointers(move) and inWords(move): the { spots, arrows } and the text of a hint
//   prompt()    { text, tone, actions, marks } for the message
//   standing()  what stands above the message, and data(): attributes for the styles
//   commands()  the tools, each [icon, key of its text, action, enabled, code of its key]
//   play(move, details)
// A turn has tap, grab and drop, as a board reports them, dress(scene), prompt(), and `begun`. It answers through
// changed(effects), refuse(text, spot), cancel(), play(move, details) and handTo(another turn).

import { Board, keepInView } from "../board/board.js";
import { shake } from "../board/motion.js";
import { fill, h } from "../dom.js";
import { t } from "../language.js";
import { tool } from "../widgets.js";
import { Hint } from "./hint.js";

export class Table {
  turn = null;
  note = null; // a refusal or a piece of advice, shown in place of the prompt
  hinted = null; // a move, as `pointers` takes it
  advice = null; // a Hint, which stays above the prompt until the position changes
  busy = false; // the player must wait

  /** `below` goes under the tools. */
  constructor(kind, ...below) {
    const whenFree = (gesture) => (...details) => !this.busy && this.turn?.[gesture](...details);
    this.board = new Board({ tap: whenFree("tap"), grab: whenFree("grab"), drop: whenFree("drop") });
    this.above = h("div");
    this.advised = h("div", { class: "advice", "aria-live": "polite" });
    this.words = h("p", { role: "status" });
    this.actions = h("div", { class: "actions" });
    this.message = h("div", {}, this.advised, this.words, this.actions);
    this.tools = h("div", { class: "tools", role: "group", "aria-label": t("tools") });
    const panel = h("div", { class: "panel" }, this.above, this.message, this.tools, below);
    this.playing = h("div", { class: `table ${kind}` }, this.board.element, panel);
    this.element = h("div", {}, this.playing);
    keepInView(this.playing, this.board.element, this.message);
    document.onkeydown = (event) => this.#onKey(event); // the newest table has the keys
  }

  /** The position has changed. */
  startTurn(effects = null) {
    this.hinted = this.advice = null;
    this.handTo(this.newTurn(), effects);
  }

  /** `advice` is as a Hint takes it. */
  showHint(advice, stage = 0) {
    this.advice = new Hint(this, advice);
    this.advice.open(stage);
  }

  cancel() {
    this.handTo(this.newTurn());
  }

  handTo(turn, effects = null) {
    this.turn = turn;
    this.changed(effects);
  }

  refuse(text, spot) {
    this.changed(null, { actions: this.turn?.prompt().actions, text, tone: "bad" });
    shake(this.board.spot(spot));
  }

  changed(effects = null, note = null) {
    this.note = note;
    const hadFocus = this.playing.contains(document.activeElement);
    const prompt = this.prompt();
    // A hint is followed with the turn's own buttons.
    const { text, tone, marks, actions = note?.tone === "hint" ? prompt.actions : [] } = note ?? prompt;
    const advice = this.advice?.shown();
    const scene = this.turn?.dress(this.scene()) ?? this.scene();
    const dressed = { ...scene, arrows: advice?.arrows ?? scene.arrows, marks: { ...(marks ?? scene.marks), ...advice?.marks } };
    this.board.show(this.hinted && !this.turn?.hidesHint ? pointing(dressed, this.pointers(this.hinted)) : dressed, effects);
    this.playing.classList.toggle("hinting", Boolean(this.hinted));
    Object.assign(this.playing.dataset, this.data());
    this.message.className = `message ${tone || (advice ? "hint" : "")}`;
    fill(this.above, this.standing());
    fill(this.advised, advice?.parts);
    fill(this.words, (!advice || note || this.turn?.begun) && text);
    fill(this.actions, actions);
    fill(this.tools, this.#commands().map((command) => tool(...command.slice(0, 4))));
    if (hadFocus && !this.playing.contains(document.activeElement)) this.board.focus();
  }

  #commands() {
    return this.commands().filter(Boolean).map(([icon, key, action, ...rest]) => [icon, key, () => this.busy || action(), ...rest]);
  }

  /** By the place of the key, so that a Russian layout works too. */
  #onKey(event) {
    if (!this.playing.isConnected || this.busy || document.querySelector("dialog[open]")) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape" && this.turn) this.cancel();
    const [, , action, enabled] = this.#commands().find((command) => command[4] === event.code) ?? [];
    if (enabled) action();
  }
}

/** `scene`, with a move pointed out. */
export const pointing = (scene, { spots, arrows }) => ({ ...scene, marks: { ...scene.marks, hinted: spots }, arrows, trails: [] });

export const counts = (...texts) => h("p", { class: "counts" }, texts.map((text) => h("span", {}, text)));

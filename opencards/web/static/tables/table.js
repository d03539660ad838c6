// A game that the server keeps: the board, the seats, the message and the tools. It knows no rules.
//
// A turn has tap, grab and drop, as a board reports them, and dress(scene), prompt() and `begun`. It answers
// through changed(effects), refuse(text, spot), cancel() and play(move, spot, dragged).

import { Failure, get, post } from "../backend.js";
import { Board } from "../board/board.js";
import { shake } from "../board/motion.js";
import { fill, h, wantsMotion } from "../dom.js";
import { t } from "../text/language.js";
import { button, link, tool } from "../widgets.js";
import { effectsOf, pointersOf, sceneOf } from "./scene.js";
import { DuelTurn } from "./turn-duel.js";
import { ClosedTurn52 } from "./turn52.js";
import { ClosedTurn65 } from "./turn65.js";
import { hintText, isDuel, refusalText, resultOf, scoreText, seatName, stepText } from "./words.js";

const TURNS = { 65: ClosedTurn65, 52: ClosedTurn52 };
const COMPUTER_PAUSE_MS = 700; // long enough to follow each of several moves
const LEAST_PAUSE_MS = 10; // a new view must first be put on the page
const SLOW_MS = 2500;

export class ServedTable {
  note = null; // shown in place of the turn's prompt
  hinted = null; // a step
  busy = false; // a request is on its way

  /** `again(setup)` deals another game like this one. */
  constructor(state, { aside, again }) {
    Object.assign(this, { again, url: `api/tables/${state.id}` });
    const whenFree = (gesture) => (...details) => !this.busy && this.turn?.[gesture](...details);
    this.board = new Board({ tap: whenFree("tap"), grab: whenFree("grab"), drop: whenFree("drop") });
    this.seats = h("ul", { class: "seats", "aria-label": t("setup.seats") });
    this.words = h("p", { role: "status" });
    this.actions = h("div", { class: "actions" });
    this.message = h("div", {}, this.words, this.actions);
    this.tools = h("div", { class: "tools", role: "group", "aria-label": t("tools") });
    this.log = h("ol", { class: "log", "aria-live": "polite", "aria-label": t("log") });
    const panel = h("div", { class: "panel" }, this.seats, this.message, this.tools, this.log, aside);
    this.element = h("div", { class: `table served ${isDuel(state) ? "duel" : ""}` }, this.board.element, panel);
    document.onkeydown = (event) => this.#onKey(event); // the newest table has the keys
    this.#show(state);
  }

  changed(effects = null, note = null) {
    this.note = note;
    this.#draw(effects);
  }

  refuse(text, spot) {
    this.changed(null, { actions: this.turn?.prompt().actions, text, tone: "bad" });
    shake(this.board.spot(spot));
  }

  cancel(effects = null) {
    const { state } = this;
    const isOurs = state.outcome === "playing" && state.seats[state.turn] === "human";
    this.turn = isOurs ? new (TURNS[state.game] ?? DuelTurn)(state, this) : null;
    this.changed(effects);
  }

  play(move, spot = null, dragged = false) {
    this.#ask("move", { move }, (state) => this.#show(state, effectsOf(state.recent.at(-1), dragged)), spot);
  }

  #show(state, effects = null) {
    Object.assign(this, { state, hinted: null });
    this.cancel(effects);
    clearTimeout(this.timer);
    if (this.turn || state.outcome !== "playing") return;
    this.timer = setTimeout(() => this.element.isConnected && this.#letComputerMove(), wantsMotion() ? COMPUTER_PAUSE_MS : LEAST_PAUSE_MS);
  }

  #letComputerMove() {
    this.#ask("computer", {}, (state) => this.#show(state, effectsOf(state.recent.at(-1), false)));
  }

  #hint() {
    this.cancel();
    this.changed(null, { text: t("advice.thinking"), tone: "waiting" });
    this.#ask("hint", {}, (hint) => {
      this.hinted = hint;
      this.changed(null, { text: hintText(hint), tone: "hint", actions: this.turn.prompt().actions });
    });
  }

  #undo() {
    if (this.turn?.begun) this.cancel();
    else this.#ask("undo", {}, (state) => this.#show(state));
  }

  #askToResign() {
    const actions = [button("resign.yes", () => this.play({ resign: true }), "primary"), button("cancel", () => this.cancel())];
    this.changed(null, { text: t("resign.sure"), actions });
  }

  #ask(action, body, onAnswer, spot = null) {
    return this.#wait(() => post(`${this.url}/${action}`, { revision: this.state.revision, ...body }), onAnswer, spot);
  }

  #refresh() {
    return this.#wait(() => get(this.url), (state) => this.#show(state));
  }

  async #wait(request, onAnswer, spot = null) {
    if (this.busy) return;
    clearTimeout(this.timer);
    this.busy = true;
    this.element.setAttribute("aria-busy", true);
    const slow = setTimeout(() => this.changed(null, { text: t("wait.long"), tone: "waiting" }), SLOW_MS);
    const finish = await request().then((answer) => () => onAnswer(answer), (error) => () => this.#fail(error, spot));
    clearTimeout(slow);
    this.busy = false;
    this.element.removeAttribute("aria-busy");
    finish();
  }

  #fail(error, spot) {
    if (!(error instanceof Failure)) throw error;
    if (error.key === "error.stale") return this.#refresh(); // another tab has played
    if (error.key === "error.refused" && this.turn) return this.refuse(refusalText(error), spot);
    const onward = error.key === "error.gone" ? link("setup.new", `#/setup/${this.state.game}`, "primary") : button("retry", () => this.#refresh(), "primary");
    this.changed(null, { text: refusalText(error), tone: "bad", actions: [onward] });
  }

  #commands() {
    const { state, turn } = this;
    return [
      ["undo", "undo", () => this.#undo(), Boolean(turn?.begun) || state.can_undo, "KeyU"],
      ["hint", "hint", () => this.#hint(), Boolean(turn), "KeyH"],
      state.can_resign && ["flag", "resign", () => this.#askToResign(), Boolean(turn)],
    ]
      .filter(Boolean)
      .map(([icon, key, action, ...rest]) => [icon, key, () => this.busy || action(), ...rest]);
  }

  /** By the place of the key, so that a Russian layout works too. */
  #onKey(event) {
    if (!this.element.isConnected || this.busy || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape" && this.turn) this.cancel();
    const [, , action, enabled] = this.#commands().find((command) => command[4] === event.code) ?? [];
    if (enabled) action();
  }

  #prompt() {
    const { state, turn } = this;
    const name = seatName(state, state.turn);
    if (turn) {
      const prompt = turn.prompt();
      const people = state.seats.filter((seat) => seat === "human").length;
      const whose = state.seats.length > 1 && h("strong", {}, people > 1 ? t("turn.of", { name }) : t("turn.yours"), " ");
      return { ...prompt, text: [whose, prompt.text] };
    }
    if (state.outcome === "playing") return { text: t("turn.computer", { name }), tone: "waiting" };
    const { title, text, tone } = resultOf(state);
    const record = link("record", `${this.url}/record`);
    record.download = `opencards-game-${state.game}.json`;
    const again = state.setup && button("again", () => this.#wait(() => this.again(state.setup), () => {}), "primary");
    return { text: [h("strong", { class: "verdict" }, title), " ", text], tone, actions: [again, record] };
  }

  #scene() {
    const { state, turn, hinted } = this;
    const scene = turn ? turn.dress(sceneOf(state)) : sceneOf(state);
    const others = state.recent.filter(({ seat }) => state.seats[seat] !== "human");
    const last = (others.length ? others : state.recent).map(pointersOf);
    const marks = { last: last.flatMap(({ spots }) => spots), ...scene.marks };
    if (!hinted || turn.choice) return { ...scene, marks, trails: isDuel(state) && !turn?.begun ? last.at(-1)?.arrows : [] };
    const { spots, arrows } = pointersOf(hinted);
    const inHand = [...(turn.cards ?? [])].filter(([, card]) => card === hinted.move.card).map(([spot]) => spot);
    return { ...scene, marks: { ...marks, hinted: [...spots, ...inHand] }, arrows };
  }

  #seat(player, seat) {
    const { state } = this;
    const attributes = { "aria-current": state.outcome === "playing" && seat === state.turn, class: state.winners.includes(seat) && "winner" };
    if (state.seats.length === 1) return h("li", { class: "counts" }, h("span", {}, t("moves", state)), h("span", {}, scoreText(state, 0)));
    const name = h("b", {}, isDuel(state) && h("i", { class: `army army${seat}` }), seatName(state, seat));
    return h("li", attributes, h("span", {}, name, h("span", {}, scoreText(state, seat))), h("small", {}, t(`player.${player}`)));
  }

  #draw(effects) {
    const { state } = this;
    const hadFocus = this.element.contains(document.activeElement);
    const { text, tone, actions = [] } = this.note ?? this.#prompt();
    this.board.show(this.#scene(), effects);
    this.element.classList.toggle("hinting", Boolean(this.hinted));
    Object.assign(this.element.dataset, { result: state.outcome, made: state.made, waiting: !this.turn && state.outcome === "playing" });
    this.message.className = `message ${tone || ""}`;
    fill(this.seats, state.seats.map((player, seat) => this.#seat(player, seat)));
    fill(this.words, text);
    fill(this.actions, actions);
    fill(this.tools, this.#commands().map((command) => tool(...command)));
    // A screen reader would read the list out again at every redrawing.
    if (this.logged !== state.revision) {
      this.logged = state.revision;
      const who = (step) => state.seats.length > 1 && h("b", {}, seatName(state, step.seat), ": ");
      fill(this.log, state.recent.map((step) => h("li", {}, who(step), stepText(step))).reverse());
    }
    if (hadFocus && !this.element.contains(document.activeElement)) this.board.focus();
  }
}

// A game that the server keeps and referees, at the table.

import { Failure, get, post } from "../backend.js";
import { told } from "../board/card.js";
import { downloadJson, h, wantsMotion } from "../dom.js";
import { saying, t } from "../language.js";
import { Table, counts } from "../play/table.js";
import { keptShow, viewer } from "../play/viewer.js";
import { button, link } from "../widgets.js";
import { servedLookOf } from "./games.js";
import { Log } from "./log.js";
import { effectsOf, isFlipped, pointersOf, sceneOf } from "./scene.js";
import { hintText } from "./steps.js";
import { moveText, newsOf, refusalText, resultOf, scoreText, seatName } from "./words.js";

const COMPUTER_PAUSE_MS = 700; // long enough to follow each of several moves
const LEAST_PAUSE_MS = 10; // a new view must first be put on the page
const SLOW_MS = 2500;
const FOLLOWER_PAUSE_MS = 4000; // the tab that made the last move asks for the computer's, unless it was closed
const NEWS_SHOWN = 2;

// Each tab tells the others the id of a game that it has changed.
const tabs = new BroadcastChannel("opencards.tables");

/** What the players saw, a move at a time, from before the move `at`. `state` has its `pictures`. */
function replayOf(state, at, onClose) {
  const { history, pictures, outcome, id } = state;
  const game = servedLookOf(state);
  const look = {
    scene: (picture) => ({ ...sceneOf(game, picture), flipped: isFlipped(game, state) }),
    pointers: (_, step) => pointersOf(step),
    effects: (_, step) => effectsOf(state, step),
    describe: (_, step) => moveText(state, step),
  };
  const ending = outcome === "playing" ? { key: "tables.present" } : { key: "words.plain", values: { text: resultOf(state).title } };
  const slides = [...history.map((move) => ({ move })), { ending }];
  const element = viewer({ title: saying("replay"), slides, at: Math.min(at, history.length) }, { owner: id, positions: pictures, look, onClose });
  element.classList.add("served", ...(game.sides ? ["duel"] : []));
  return element;
}

export class ServedTable extends Table {
  /** `again(setup)` deals another game like this one. `onShow(state)` hears of each state. */
  constructor(state, { aside, again, onShow }) {
    const [look, log] = [servedLookOf(state), new Log((at) => this.#replay(at))];
    super(look.sides ? "served duel" : "served", log.element, aside);
    Object.assign(this, { look, log, again, onShow, url: `api/tables/${state.id}` });
    this.#show(state);
    if (keptShow(state.id)) this.#replay(keptShow(state.id).at);
    // The newest table listens. One that slept in the background has heard nothing, so it looks as it wakes.
    tabs.onmessage = ({ data: id }) => id === state.id && this.#follow();
    document.onvisibilitychange = () => document.hidden || this.#follow();
  }

  newTurn() {
    const { state } = this;
    return state.outcome === "playing" && state.seats[state.turn] === "human" ? new this.look.Turn(state, this) : null;
  }

  scene() {
    const { state, look } = this;
    const { seats, recent } = state;
    const others = recent.filter(({ seat }) => seats[seat] !== "human");
    const last = (others.length ? others : recent).map(pointersOf);
    const sided = look.sides && { flipped: isFlipped(look, state), trails: this.turn?.begun ? [] : last.at(-1)?.arrows };
    return { ...sceneOf(look, state), marks: { last: last.flatMap(({ spots }) => spots) }, ...sided };
  }

  pointers(step) {
    const { spots, arrows } = pointersOf(step);
    return { spots: [...spots, ...(this.turn.spotsOf?.(step.move) ?? [])], arrows };
  }

  inWords(step) {
    return hintText(this.state, step);
  }

  data() {
    const { outcome, made } = this.state;
    return { result: outcome, made, waiting: !this.turn && outcome === "playing" };
  }

  standing() {
    const { state, look } = this;
    if (state.seats.length === 1) return counts(t("moves", state), scoreText(state, 0));
    const seats = state.seats.map((player, seat) => {
      const attributes = { "aria-current": state.outcome === "playing" && seat === state.turn, class: state.winners.includes(seat) && "winner" };
      const name = h("b", {}, look.sides && h("i", { class: `army army${seat}` }), seatName(state, seat));
      return h("li", attributes, h("span", {}, name, h("span", {}, scoreText(state, seat))), h("small", {}, t(`player.${player}`)));
    });
    return h("ul", { class: "seats", "aria-label": t("setup.seats") }, seats);
  }

  prompt() {
    const { state, turn } = this;
    const name = seatName(state, state.turn);
    const news = state.seats.length > 1 && state.recent.map((step) => newsOf(state, step)).filter(Boolean).slice(-NEWS_SHOWN);
    const said = news?.length > 0 && h("span", { class: "news" }, news.map((item) => [item, " "]));
    if (turn) {
      const prompt = turn.prompt();
      const people = state.seats.filter((seat) => seat === "human").length;
      const whose = state.seats.length > 1 && h("strong", {}, people > 1 ? t("turn.of", { name }) : t("turn.yours"), " ");
      return { ...prompt, text: [said, whose, prompt.text] };
    }
    if (state.outcome === "playing") return { text: [said, h("span", { class: "thinking" }, t("turn.computer", { name }))], tone: "waiting" };
    const { title, text, tone } = resultOf(state);
    const record = button("record", () => this.#download());
    const again = state.setup && button("again", () => this.#wait(() => this.again(state.setup), () => {}), "primary");
    return { text: [h("strong", { class: "verdict" }, title), " ", text], tone, actions: [again, record] };
  }

  commands() {
    const { state, turn } = this;
    return [
      ["undo", "undo", () => this.#undo(), Boolean(turn?.begun) || state.can_undo, "KeyU"],
      ["hint", "hint", () => this.hint(), Boolean(turn), "KeyH"],
      ["play", "replay", () => this.#replay(0), state.made > 0],
      state.can_resign && ["flag", "resign", () => this.#askToResign(), Boolean(turn)],
    ];
  }

  /** `spot` shakes if the move is refused. */
  play(move, { spot = null, dragged = false } = {}) {
    this.change("move", { move }, dragged, spot);
  }

  #show(state, effects = null, pause = wantsMotion() ? COMPUTER_PAUSE_MS : LEAST_PAUSE_MS) {
    if (state.revision < this.state?.revision) return; // Answers can overtake each other.
    this.log.show(state);
    this.state = state;
    this.onShow(state);
    this.startTurn(effects);
    clearTimeout(this.timer);
    if (this.turn || state.outcome !== "playing") return;
    this.timer = setTimeout(() => this.playing.isConnected && this.change("computer"), pause);
  }

  /** Only a single move is animated. */
  #effectsUpTo(state, dragged = false) {
    return state.made === this.state.made + 1 ? effectsOf(state, state.history.at(-1), dragged) : null;
  }

  change(action, body = {}, dragged = false, spot = null) {
    const onAnswer = (state) => {
      tabs.postMessage(state.id);
      this.#show(state, this.#effectsUpTo(state, dragged));
    };
    this.ask(action, body, onAnswer, spot);
  }

  /** Nobody has asked for this, so it says nothing of a failure, and leaves a game that is unchanged alone. */
  async #follow() {
    const state = this.element.isConnected && (await get(this.url).catch(() => null));
    if (state?.revision > this.state.revision) this.#show(state, this.#effectsUpTo(state), FOLLOWER_PAUSE_MS);
  }

  hint() {
    const { state } = this;
    this.cancel();
    this.changed(null, { text: t("advice.thinking"), tone: "waiting" });
    this.ask("hint", {}, (hint) => {
      if (state === this.state) this.showAdvice(hint);
    });
  }

  showAdvice(hint) {
    this.hinted = hint;
    this.turn = this.newTurn(); // It picks up the card that the hint names.
    this.showHint({ move: hint, remarks: hint.outlook?.map(told) });
  }

  #undo() {
    if (this.turn?.begun) this.cancel();
    else this.change("undo");
  }

  /** The game waits meanwhile, and is fetched afresh afterwards, as another tab may have played. */
  #replay(at) {
    const close = () => {
      this.element.replaceChildren(this.playing);
      this.board.focus();
      this.#refresh();
    };
    const open = (state) => {
      this.element.replaceChildren(replayOf(state, at, close));
      this.element.querySelector('[data-key="next"]').focus({ preventScroll: true });
    };
    this.#wait(() => get(`${this.url}/replay`), open);
  }

  #askToResign() {
    const actions = [button("resign.yes", () => this.play({ resign: true }), "primary"), button("cancel", () => this.cancel())];
    this.changed(null, { text: t("resign.sure", { name: seatName(this.state, this.state.turn) }), actions });
  }

  async #download() {
    try {
      downloadJson(await get(`${this.url}/record`), `opencards-game-${this.state.game}.json`);
      this.changed();
    } catch (error) {
      this.changed(null, { ...this.prompt(), text: [t("record.failed"), " ", refusalText(error)], tone: "bad" });
    }
  }

  ask(action, body, onAnswer, spot = null) {
    return this.#wait(() => post(`${this.url}/${action}`, { revision: this.state.revision, ...body }), onAnswer, spot);
  }

  #refresh() {
    return this.#wait(() => get(this.url), (state) => this.#show(state));
  }

  /** Another tab has played, so the move that was asked for here is not made. */
  async #catchUp() {
    const wasOurTurn = Boolean(this.turn);
    await this.#refresh();
    const prompt = this.prompt();
    if (wasOurTurn && !this.note) this.changed(null, { ...prompt, text: [h("span", { class: "news" }, t("error.stale")), prompt.text] });
  }

  async #wait(request, onAnswer, spot = null) {
    if (this.busy) return;
    clearTimeout(this.timer);
    this.busy = true;
    this.playing.setAttribute("aria-busy", true);
    const slow = setTimeout(() => this.changed(null, { text: t("wait.long"), tone: "waiting" }), SLOW_MS);
    const finish = await request().then((answer) => () => onAnswer(answer), (error) => () => this.#fail(error, spot));
    clearTimeout(slow);
    this.busy = false;
    this.playing.removeAttribute("aria-busy");
    finish();
  }

  #fail(error, spot) {
    if (!(error instanceof Failure)) throw error;
    if (error.key === "error.stale") return this.#catchUp();
    if (error.key === "error.refused" && this.turn) return this.refuse(refusalText(error, this.state), spot);
    const onward = error.key === "error.gone" ? link("setup.new", `#/setup/${this.state.game}`, "primary") : button("retry", () => this.#refresh(), "primary");
    this.changed(null, { text: refusalText(error), tone: "bad", actions: [onward] });
  }
}

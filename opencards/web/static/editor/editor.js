// Entering a deal by clicking or pasting, and getting the verdict on it.

import { Failure, post } from "../backend.js";
import { Board, keepInView } from "../board/board.js";
import { palette, told } from "../board/card.js";
import { fill, h } from "../dom.js";
import { saying, t } from "../language.js";
import { facesField, rulesInForce, select } from "../options.js";
import { lossMarks } from "../play/advice.js";
import { lookOf } from "../play/games.js";
import { keptShow, slidesOfPlay, viewer } from "../play/viewer.js";
import { isCellName } from "../rules/cards.js";
import { codeOf, readCode } from "../rules/code.js";
import { GAMES } from "../rules/games.js";
import { solve } from "../search/oracle.js";
import { button, failureText, tool } from "../widgets.js";
import { dealLike, optionFields, winnableField } from "./dealer.js";
import { BY_THE_BOOK, Draft, FULL_BOARD, emptyDeal, isLayout } from "./draft.js";
import { canUndo, keep, keepDraft, kept, keptDraft, lastDraft, undone } from "./drafts.js";
import { excerpt, placesOf } from "./fault.js";
import { accountOfLoss } from "./loss.js";

async function readText(position, defaults = {}) {
  const { code, game } = await post("api/position", { position, defaults });
  if (!GAMES.includes(game)) throw new Failure("error.noLook");
  return readCode(code);
}

const opening = (position) => () => (location.hash = `#/play/${codeOf(position)}`);
const oneTo = (most) => Array.from({ length: most }, (_, n) => n + 1);

function sideField({ position, entry }, name, resize) {
  if (!entry.resizable.includes(name)) return h("span", {}, position[name]);
  const control = select(name, oneTo(8), position[name], String, (count) => resize({ [name]: count }));
  control.setAttribute("aria-label", t(`editor.${name}`));
  return control;
}

class Editor {
  mode = null; // "insert" or "swap", until the next change
  uncut = null; // the draft before a run of changes of size, so that growing again brings its cards back
  chosen = new Set(); // the options that were chosen by hand
  typed = String(kept().text ?? ""); // text that is not read yet
  textIsNewer = Boolean(this.typed && kept().textIsNewer); // than the cards on the board

  constructor(draft) {
    this.board = new Board({ tap: (spot) => this.#tap(spot) });
    this.tabs = h("div", { class: "tabs", role: "group", "aria-label": t("games") });
    this.picker = h("div", { class: "picker" });
    this.settings = h("div", { class: "settings" });
    this.message = h("div", { role: "status" });
    this.text = h("textarea", { id: "deal", rows: 3, spellcheck: "false", autocapitalize: "off", placeholder: "65:3R3G./..3B" });
    this.textFault = h("p", { class: "fault", role: "alert" });
    this.size = h("span", { class: "size", role: "group", "aria-label": t("editor.size") });
    this.legend = h("p", { class: "muted legend" });
    const actions = h("div", { class: "actions" }, this.size, button("editor.solve", () => this.#solve(), "primary"), button("editor.play", () => this.#play()));
    const deals = h("div", { class: "actions" }, button("deal.sized", () => this.#deal(), "small"), button("deal.full", () => this.#deal(FULL_BOARD), "small"));
    const dealer = h("div", { class: "settings deals" }, winnableField(), deals);
    const paste = h("div", { class: "paste" }, h("label", { for: "deal" }, t("editor.text")), this.text, this.textFault, button("editor.read", () => this.#solve(true), "small"));
    const panel = h("div", { class: "panel" }, this.picker, this.message, actions, this.legend, this.settings, dealer, paste);
    this.editing = [this.tabs, h("div", { class: "table" }, this.board.element, panel)];
    keepInView(this.message, this.board.element, actions);
    // The board's own code is there to be copied or replaced. Typed text is there to be corrected.
    this.text.addEventListener("focus", () => this.typed || this.text.select());
    this.text.addEventListener("input", () => this.#type(this.text.value));
    const toText = button("editor.paste", () => this.text.focus(), "small");
    this.body = h("div", {}, this.editing);
    this.element = h("section", { class: "editor" }, h("header", { class: "heading" }, h("h1", {}, t("editor.title")), toText), this.body);
    this.#show(draft);
    if (keptShow(codeOf(draft.position))) this.#watch(keptShow(codeOf(draft.position)));
  }

  #tap(spot) {
    if (this.mode === "swap" && spot !== this.draft.cursor) return this.#edit((draft) => draft.swap(spot));
    this.draft.cursor = spot;
    this.#show();
  }

  #type(text, isNewer = true) {
    this.typed = text.trim() && text;
    this.textIsNewer = isNewer && Boolean(this.typed);
    keep({ text: this.typed, textIsNewer: this.textIsNewer });
    this.#sayHelp();
  }

  /** `change` alters the draft, or gives another. The step before keeps its cursor, for Undo. */
  #edit(change) {
    this.#type(this.typed, false);
    this.uncut = null;
    this.#show(change(this.draft) ?? this.draft);
  }

  #resize(size) {
    const { uncut, draft } = this;
    const { files, ranks, options } = draft.position;
    const whole = uncut?.position.game === draft.position.game ? uncut : draft;
    this.#edit(() => new Draft({ ...whole.resized({ files, ranks, ...size }), options }));
    this.uncut = whole;
  }

  #show(draft = this.draft, mode = null) {
    Object.assign(this, { draft, mode });
    const { position } = draft;
    const tab = (game) => {
      const attributes = { type: "button", "data-key": game, "aria-pressed": game === position.game };
      return h("button", { ...attributes, onclick: () => this.#show(keptDraft(game)) }, t(`game.${game}`));
    };
    const put = (face) => this.#edit(() => (mode === "insert" ? draft.insert(face) : draft.put(face)));
    const onChoice = (name) => {
      this.chosen.add(name);
      this.#show();
    };
    const side = (name) => sideField(draft, name, (size) => this.#resize(size));
    const usual = () => this.#edit(() => new Draft({ ...position, options: {} }, draft.cursor));
    keepDraft(draft);
    this.element.classList.toggle("layout", isLayout(position));
    fill(this.tabs, GAMES.map(tab));
    fill(this.picker, palette(draft.values, (face) => draft.allows(face, mode === "insert"), (face, isAllowed) => isAllowed && put(face)), this.#tools(put));
    fill(this.size, h("span", { class: "muted" }, t("editor.size")), side("files"), "×", side("ranks"));
    fill(this.legend, !isLayout(position) && lookOf(position).legend?.(position));
    fill(this.settings, optionFields(position, onChoice), Object.keys(position.options).length > 0 && button("editor.usual", usual, "small"));
    fill(this.textFault);
    this.text.value = this.typed || (draft.cards.length ? codeOf(position) : "");
    this.#sayHelp();
  }

  #tools(put) {
    const { draft, mode } = this;
    const { position, cards } = draft;
    const switcher = (name, enabled) => {
      const element = tool(name, `editor.${name}`, () => this.#show(draft, mode === name ? null : name), enabled);
      element.setAttribute("aria-pressed", mode === name);
      return element;
    };
    const clear = () => new Draft({ ...position, at: Array(64).fill(null), stock: [], hand: [] });
    return h(
      "div",
      { class: "tools", role: "group", "aria-label": t("tools") },
      tool("gap", "editor.gap", () => put(null), mode !== "insert" || isCellName(draft.cursor)),
      switcher("insert", draft.hasRoom),
      tool("remove", "editor.remove", () => this.#edit(() => draft.remove()), cards.length > 0),
      switcher("swap", cards.length > 0),
      tool("undo", "undo", () => this.#edit(() => undone(position.game)), canUndo(position.game)),
      tool("clear", "editor.clear", () => this.#edit(clear), cards.length > 0),
    );
  }

  #sayHelp() {
    const { position, entry, cards } = this.draft;
    const needed = entry.needed(position);
    const count = h("strong", {}, t(needed ? "editor.countOf" : "editor.count", { count: cards.length, needed }));
    this.#say([count, " ", t(`editor.help.${this.mode ?? (isLayout(position) ? "layout" : position.game)}`)]);
  }

  #say(text, tone = "", marks = { cursor: [this.draft.cursor] }, actions = []) {
    const scene = lookOf(this.draft.position).scene(this.draft.position);
    const racks = isLayout(this.draft.position) ? undefined : scene.racks?.map((rack) => ({ ...rack, size: rack.size + 1 }));
    this.board.show({ ...scene, racks, marks });
    this.message.className = `message ${tone}`;
    fill(this.message, h("p", {}, text), isLayout(this.draft.position) ? facesField() : rulesInForce(this.draft.position.options), h("div", { class: "actions" }, actions));
    this.saying = text;
  }

  /** Put the text on the board. False if it has a mistake, or something was changed meanwhile. */
  async #read() {
    const { position: { game, options }, entry } = this.draft;
    const own = Object.entries(options).filter(([name]) => name in entry.options || name === "face");
    const [text, waiting] = [this.text.value, [t("advice.thinking")]];
    this.#say(waiting, "waiting");
    const found = await readText(text, { game: String(game), ...Object.fromEntries(own) }).catch((error) => error);
    if (this.saying !== waiting) return false;
    if (found instanceof Error) {
      this.#sayHelp();
      this.#pointAt(found, text);
      return false;
    }
    // A code has its own options. Only those that were chosen by hand are added to it.
    const added = own.filter(([name]) => found.game === game && this.chosen.has(name) && !text.toLowerCase().includes(name));
    this.typed = "";
    this.#edit(() => new Draft({ ...found, options: { ...found.options, ...Object.fromEntries(added) } }));
    scrollTo(0, 0);
    return true;
  }

  #pointAt(error, text) {
    const words = failureText(error);
    const places = placesOf(error.refusal, text);
    fill(this.textFault, words, places.map((place) => excerpt(text, place)));
    if (places.length) {
      this.text.focus({ preventScroll: true });
      this.text.setSelectionRange(places.at(-1)[1], places.at(-1)[1]);
    }
    this.textFault.scrollIntoView({ block: "center" });
  }

  async #deal(size = {}) {
    const waiting = [t("deal.waiting")];
    this.#say(waiting, "waiting");
    scrollTo(0, 0);
    const dealt = await dealLike({ ...this.draft.position, ...size }).catch((error) => error);
    if (this.saying !== waiting) return;
    if (dealt instanceof Error) this.#say(failureText(dealt), "bad");
    else this.#edit(() => new Draft(dealt));
  }

  /** Runs `action` on the deal as the server read it. What that gives is called unless the deal was edited. */
  async #withDeal(fromText, action) {
    if (fromText && !(await this.#read())) return;
    const { cards, missing, position } = this.draft;
    if (!cards.length) return this.#say(t("editor.empty"), "bad");
    if (missing > 0) return this.#sayMissing();
    const waiting = [t("advice.thinking")];
    this.#say(waiting, "waiting");
    const finish = await readText(codeOf(position), position.options).then(action).catch((error) => () => this.#say(failureText(error), "bad"));
    if (this.saying === waiting && this.element.isConnected) finish();
  }

  /** A whole layout with no stock may be meant for real cards. */
  #sayMissing() {
    const { position, missing } = this.draft;
    const layout = new Draft({ ...position, options: { ...BY_THE_BOOK, ...position.options } });
    const offer = !position.stock.length && !layout.missing && button("editor.unseen", () => this.#edit(() => layout), "small");
    this.#say(t(isLayout(position) ? "editor.missingLayout" : "editor.missing", { count: missing }), "bad", undefined, [offer]);
  }

  #solve(fromText = this.textIsNewer) {
    return this.#withDeal(fromText, async (position) => {
      if (isLayout(position)) return opening(position);
      const { verdict, moves, witness, ...more } = await solve(position);
      if (verdict === "unknown") return () => this.#say(t("advice.unknown"));
      if (verdict === "solvable") return () => this.#showSolution(position, moves, lookOf(position).caveatOfWin?.(position, more));
      return () => this.#showLoss(position, witness);
    });
  }

  #showSolution(position, moves, caveat) {
    this.#say([t("editor.winnable"), caveat && [" ", told(caveat)]], "good");
    this.#watch({ title: saying("editor.winnable"), caveat, slides: slidesOfPlay(position, moves) });
  }

  async #showLoss(position, witness) {
    let said = this.saying;
    for await (const { text, actions } of accountOfLoss(position, witness, (show) => this.#watch(show))) {
      if (this.saying !== said || !this.element.isConnected) return;
      this.#say((said = text), "bad", lossMarks(witness), actions);
    }
  }

  #watch(show) {
    const onClose = () => {
      fill(this.body, this.editing);
      this.board.focus();
    };
    fill(this.body, viewer(show, { owner: codeOf(this.draft.position), onClose }));
    this.body.querySelector('[data-key="next"]').focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  #play(fromText = this.textIsNewer) {
    return this.#withDeal(fromText, opening);
  }
}

/** A layout that is half entered is taken up again. Any other deal stays one Undo away. */
function layoutDraft() {
  const draft = keptDraft(52);
  return isLayout(draft.position) && draft.missing > 0 ? draft : new Draft({ ...emptyDeal(52), options: BY_THE_BOOK });
}

export async function editorView(text) {
  if (!text) return new Editor(lastDraft()).element;
  const draft = text === "real" ? layoutDraft() : new Draft(await readText(text));
  keep({ textIsNewer: false });
  const editor = new Editor(draft);
  // From now on the kept draft is the deal, and a reload must not go back to the one in the link.
  if (location.hash.startsWith("#/editor/")) history.replaceState(null, "", "#/editor");
  return editor.element;
}

// Entering a deal by clicking or pasting, and getting the verdict on it.

import { post } from "../backend.js";
import { Board } from "../board/board.js";
import { fill, h } from "../dom.js";
import { lookOf } from "../play/games.js";
import { lossMarks, lossText } from "../play/loss.js";
import { solutionViewer } from "../play/viewer.js";
import { codeOf, readCode } from "../rules/code.js";
import { GAMES } from "../rules/games.js";
import { solve } from "../search/oracle.js";
import { t } from "../text/language.js";
import { button, failureText } from "../widgets.js";
import { optionFields, palette, sizeFields } from "./controls.js";
import { Draft, emptyDeal } from "./draft.js";

// Kept for as long as the tab, so that neither a reload nor a visit to another view loses the typing.
const KEPT = "opencards.editor";

function keep(code) {
  try {
    if (code) sessionStorage.setItem(KEPT, code);
    return sessionStorage.getItem(KEPT);
  } catch {
    return null;
  }
}

const readText = async (text) => readCode((await post("api/position", { position: text })).code);

class Editor {
  deals = {}; // by game, so that a look at the other one loses nothing

  constructor(position) {
    this.board = new Board({ tap: (spot) => this.#edit(() => (this.draft.cursor = spot)) });
    this.tabs = h("div", { class: "tabs", role: "group", "aria-label": t("games") });
    this.picker = h("div", { class: "picker" });
    this.settings = h("div", { class: "settings" });
    this.message = h("div", { role: "status" });
    this.text = h("textarea", { id: "deal", rows: 3, spellcheck: "false", autocapitalize: "off", placeholder: "65:3R3G./..3B" });
    this.textFault = h("p", { class: "fault", role: "alert" });
    const actions = h("div", { class: "actions" }, button("editor.solve", () => this.#solve(), "primary"), button("editor.play", () => this.#play()));
    const paste = h("div", { class: "paste" }, h("label", { for: "deal" }, t("editor.text")), this.text, this.textFault, button("editor.read", () => this.#paste(), "small"));
    const panel = h("div", { class: "panel" }, this.picker, this.message, actions, this.settings, paste);
    this.editing = [this.tabs, h("div", { class: "table" }, this.board.element, panel)];
    this.text.addEventListener("focus", () => this.text.select());
    const toText = button("editor.paste", () => this.text.focus(), "small");
    this.body = h("div", {}, this.editing);
    this.element = h("section", { class: "editor" }, h("header", { class: "heading" }, h("h1", {}, t("editor.title")), toText), this.body);
    this.#load(position);
  }

  #load(position) {
    this.#edit(() => (this.draft = new Draft(position)));
  }

  #edit(change) {
    change();
    const { draft } = this;
    const { position } = draft;
    const put = (face) => this.#edit(() => draft.put(face));
    const tab = (game) => {
      const onclick = () => game === position.game || this.#load(this.deals[game] ?? emptyDeal(game));
      return h("button", { type: "button", "data-key": game, "aria-pressed": game === position.game, onclick }, t(`game.${game}`));
    };
    const clear = () => this.#load({ ...position, at: Array(64).fill(null), stock: [], hand: [] });
    const erasers = h("div", { class: "actions" }, button("editor.gap", () => put(null), "small"), button("editor.clear", clear, "small"));
    fill(this.tabs, GAMES.map(tab));
    fill(this.picker, palette(draft, put), erasers);
    fill(this.settings, sizeFields(draft, (resized) => this.#load(resized)), optionFields(draft, () => this.#edit(() => {})));
    fill(this.textFault);
    this.text.value = draft.cards.length ? codeOf(position) : "";
    this.deals[position.game] = position;
    keep(codeOf(position));
    this.#say(t(`editor.help.${position.game}`));
  }

  #say(text, tone = "", marks = { cursor: [this.draft.cursor] }) {
    const scene = lookOf(this.draft.position).scene(this.draft.position);
    const racks = scene.racks?.map((rack) => ({ ...rack, size: rack.size + 1 }));
    this.board.show({ ...scene, racks, marks });
    this.message.className = `message ${tone}`;
    fill(this.message, h("p", {}, text));
    this.saying = text;
  }

  /** Runs `action` on the deal as the server read it. What that gives is called unless the deal was edited. */
  async #withDeal(action) {
    const { cards, missing, position } = this.draft;
    if (!cards.length) return this.#say(t("editor.empty"), "bad");
    if (missing > 0) return this.#say(t("editor.missing", { count: missing }), "bad");
    const waiting = [t("advice.thinking")];
    this.#say(waiting, "waiting");
    const finish = await readText(codeOf(position)).then(action).catch((error) => () => this.#say(failureText(error), "bad"));
    if (this.saying === waiting && this.element.isConnected) finish();
  }

  #solve() {
    return this.#withDeal(async (position) => {
      const { verdict, moves, witness } = await solve(position);
      if (verdict === "unknown") return () => this.#say(t("advice.unknown"));
      if (verdict === "solvable") return () => this.#showSolution(position, moves);
      const text = [h("strong", {}, t("advice.neverWinnable")), " ", lossText(position, witness)];
      return () => this.#say(text, "bad", lossMarks(witness));
    });
  }

  #showSolution(position, moves) {
    const onClose = () => {
      fill(this.body, this.editing);
      this.board.focus();
    };
    this.#say(t("editor.winnable"), "good");
    fill(this.body, solutionViewer(position, moves, { title: t("editor.winnable"), playing: false, onClose }));
    this.body.querySelector('[data-key="next"]').focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  #play() {
    return this.#withDeal((position) => () => (location.hash = `#/play/${codeOf(position)}`));
  }

  async #paste() {
    try {
      this.#load(await readText(this.text.value));
    } catch (error) {
      fill(this.textFault, failureText(error));
      return;
    }
    scrollTo(0, 0);
    await this.#solve();
  }
}

export async function editorView(text) {
  if (!text) return new Editor(keep() ? readCode(keep()) : emptyDeal(GAMES[0])).element;
  const editor = new Editor(await readText(text));
  // From now on the kept draft is the deal, and a reload must not go back to the one in the link.
  if (location.hash.startsWith("#/editor/")) history.replaceState(null, "", "#/editor");
  return editor.element;
}

// A solution, a chain of reasoning or a review, a slide at a time. It keeps its place over a reload.
//
// A show is { title, slides, at }, and may have a `caveat`. A slide has the `code` of its position, and a `move` to point out, a thought
// (see hint.js), or both. The last may have an `ending` instead. It is all JSON, with messages for texts.

import { Board, keepInView } from "../board/board.js";
import { told } from "../board/card.js";
import { fill, h, wantsMotion } from "../dom.js";
import { saying, t } from "../language.js";
import { rulesInForce } from "../options.js";
import { codeOf, readCode } from "../rules/code.js";
import { replay } from "../rules/games.js";
import { inTab, keepInTab } from "../storage.js";
import { tool } from "../widgets.js";
import { lookOf } from "./games.js";
import { marksUpTo } from "./hint.js";
import { pointing } from "./table.js";

const LOOK_MS = 1300; // with the next move pointed out
const MOVE_MS = 850;

/** A long move takes a slide for each of its parts. */
export const slidesOfMove = (position, move) =>
  (lookOf(position).partsOf?.(position, move) ?? [[position, move]]).map(([before, part]) => ({ code: codeOf(before), move: part }));

export function slidesOfPlay(start, moves, ending = saying(`won.${start.game}`)) {
  const positions = replay(start, moves);
  const slides = moves.flatMap((move, n) => slidesOfMove(positions[n], move).map((slide) => ({ ...slide, number: n + 1 })));
  return [...slides, { code: codeOf(positions.at(-1)), ending }];
}

export const slidesOfThoughts = (position, thoughts) =>
  thoughts.map((thought, n) => ({ code: codeOf(position), ...thought, marks: marksUpTo(thoughts, n) }));

/** The show that `owner` had open before the page was reloaded. */
export const keptShow = (owner) => (inTab("viewer")?.owner === owner ? inTab("viewer") : null);
addEventListener("hashchange", () => keepInTab("viewer", null));

/** `actions(close)` gives buttons to put under the text. A game with no codes brings its own `positions` and `look`. */
export function viewer(show, { owner, playing = false, onClose, actions = () => [], ...own }) {
  const { title, caveat, slides } = show;
  const { positions = slides.map(({ code }) => readCode(code)), look = lookOf(positions[0]) } = own;
  const isPlay = Boolean(slides.at(-1).ending);
  const words = (n) => [slides[n].text && [told(slides[n].text), " "], slides[n].move && look.describe(positions[n], slides[n].move)];
  const board = new Board();
  const message = h("div", { class: "message", role: "status" });
  const tools = h("div", { class: "tools" });
  const steps = slides.slice(0, isPlay ? -1 : undefined).map(({ depth = 0, number }, n) =>
    h("li", { "--depth": depth }, h("button", { type: "button", "data-number": number && number === slides[n - 1]?.number ? "" : (number ?? n + 1), onclick: () => jump(n) }, words(n))),
  );
  const list = h("ol", { class: "steps" }, steps);
  const legend = h("p", { class: "muted legend" }, look.legend?.(positions[0]));
  const panel = h("div", { class: "panel" }, tools, message, h("div", { class: "actions" }, actions(close)), legend, list);
  const element = h("div", { class: "table viewer" }, board.element, panel);
  let at = show.at ?? 0;
  let timer;

  function later(action, milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => element.isConnected && action(), milliseconds);
  }

  function draw(effects = null) {
    const [position, { move, cells = [], marks, ending, number = at + 1 }, isLast] = [positions[at], slides[at], at === slides.length - 1];
    const plain = { ...look.scene(position), ...(marks && look.pencilled(position, marks.reduce(look.withMark, []))) };
    const scene = { ...plain, marks: { ...plain.marks, noted: cells } };
    playing &&= !isLast;
    keepInTab("viewer", { ...show, owner, at });
    // The next move is pointed out once the cards have stopped, but its words come at once.
    board.show(move && !effects ? pointing(scene, look.pointers(position, move)) : scene, effects);
    if (effects && move) later(draw, wantsMotion() ? MOVE_MS : 0);
    else if (playing) later(advance, LOOK_MS);
    const total = slides.at(-2)?.number ?? steps.length;
    const count = ending ? told(ending) : t(isPlay ? "viewer.step" : "viewer.thought", { step: number, total });
    const heading = h("p", {}, h("strong", {}, told(title)), " ", caveat && told(caveat), h("span", { class: "count" }, count));
    fill(message, heading, !ending && h("p", {}, words(at)), !own.look && rulesInForce(position.options));
    steps.forEach((step, n) => step.setAttribute("aria-current", n === at));
    requestAnimationFrame(followStep);
    const toggle = playing ? tool("pause", "pause", () => jump(at)) : tool("play", "watch", () => jump(isLast ? 0 : at, true));
    toggle.dataset.key = "watch";
    fill(
      tools,
      tool("previous", "previous", () => jump(Math.max(0, at - 1)), at > 0),
      isPlay && toggle,
      tool("next", "next", step, !isLast),
      tool("close", "close", close),
    );
  }

  /** The list scrolls, and the page does not. */
  function followStep() {
    const [frame, row] = [list, steps[at] ?? list].map((each) => each.getBoundingClientRect());
    list.scrollTop += Math.min(row.top - frame.top, Math.max(0, row.bottom - frame.bottom));
  }

  function advance() {
    if (at === slides.length - 1) return;
    const [position, { move }] = [positions[at], slides[at]];
    at += 1;
    draw(move && look.effects(position, move));
  }

  function step() {
    playing = false;
    advance();
  }

  function jump(to, andPlay = false) {
    clearTimeout(timer);
    [at, playing] = [to, andPlay];
    draw();
  }

  function close() {
    keepInTab("viewer", null);
    onClose();
  }

  draw();
  keepInView(element, board.element, message);
  return element;
}

// A solution that plays itself, or goes a step at a time.

import { Board } from "../board/board.js";
import { fill, h } from "../dom.js";
import { replay } from "../rules/games.js";
import { t } from "../language.js";
import { tool } from "../widgets.js";
import { lookOf } from "./games.js";
import { pointing } from "./table.js";

const LOOK_MS = 1300; // with the next move pointed out
const MOVE_MS = 850;

export function solutionViewer(start, moves, { title, playing, onClose }) {
  const look = lookOf(start);
  const positions = replay(start, moves);
  const board = new Board();
  const message = h("div", { class: "message", role: "status" });
  const tools = h("div", { class: "tools" });
  const steps = moves.map((move, n) =>
    h("li", {}, h("button", { type: "button", onclick: () => jump(n) }, look.describe(positions[n], move))),
  );
  const panel = h("div", { class: "panel" }, message, tools, h("ol", { class: "steps" }, steps));
  const element = h("div", { class: "table viewer" }, board.element, panel);
  let made = 0;
  let timer;

  function later(action, milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => element.isConnected && action(), milliseconds);
  }

  function show(effects = null) {
    const [position, move] = [positions[made], moves[made]];
    playing &&= Boolean(move);
    board.show(move && !effects ? pointing(look.scene(position), look.pointers(position, move)) : look.scene(position), effects);
    if (effects && move) return later(show, MOVE_MS);
    if (playing) later(advance, LOOK_MS);
    const count = move ? t("viewer.step", { step: made + 1, total: moves.length }) : t(`won.${start.game}`);
    fill(message, h("p", {}, h("strong", {}, title), " ", h("span", { class: "count" }, count)), move && h("p", {}, look.describe(position, move)));
    steps.forEach((step, n) => step.setAttribute("aria-current", n === made));
    const toggle = playing ? tool("pause", "pause", () => jump(made)) : tool("play", "watch", () => jump(move ? made : 0, true));
    toggle.dataset.key = "watch";
    fill(
      tools,
      tool("previous", "previous", () => jump(Math.max(0, made - 1)), made > 0),
      toggle,
      tool("next", "next", step, Boolean(move)),
      tool("close", "close", onClose),
    );
  }

  function advance() {
    if (made === moves.length) return;
    made += 1;
    show(look.effects(positions[made - 1], moves[made - 1]));
  }

  function step() {
    playing = false;
    advance();
  }

  function jump(to, andPlay = false) {
    clearTimeout(timer);
    [made, playing] = [to, andPlay];
    show();
  }

  show();
  return element;
}

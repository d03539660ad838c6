// A board and the racks of cards beside it. It knows no rules: it draws a scene and reports gestures.
//
// A spot is a cell's name, such as "c3", or a place in a rack, such as "hand:0" or "hand:end". A scene is
//   files, ranks
//   spots   { [spot]: { card, look, print, height, note } }: the card, its look, the cell's own mark (a card
//           or a suit), the number of cards in a stack, and words to speak
//   flipped true puts the last rank at the bottom, optional
//   racks   [{ name, label, size }], optional
//   marks   { selected: [spot], target: [spot], ... }, optional; each has a class and a text "mark.<name>"
//   tags    { [spot]: { text, words, hue } }, optional: a small label in a corner, and how it is spoken
//   links   [[cell, cell]], optional: neighbours that are joined by a bar
//   signs   [{ cells, text, words }], optional: a badge on one cell, or on several that a thread joins
//   arrows  [[from, to]], optional, between cells
//   trails  the same for moves already made: they stop short of the card

import { fill, h, svg } from "../dom.js";
import { cellName, cellNamed, isDark } from "../rules/cards.js";
import { t } from "../language.js";
import { cardFace, cardName, cellPrint } from "./card.js";
import { watchGestures } from "./gestures.js";
import { animate } from "./motion.js";

const upTo = (count) => [...Array(count).keys()];
const sizeOf = ({ files, ranks, flipped = false }) => `${files}x${ranks} ${flipped}`;

export class Board {
  /** `listener` has tap(spot), and may have grab(spot) and drop(spot, dragged). Without one it is a picture. */
  constructor(listener = null) {
    this.listener = listener;
    this.grid = h("div", { class: "grid", role: listener ? "grid" : "table", "aria-label": t("board") });
    this.arrows = svg("svg", { class: "arrows", "aria-hidden": true });
    this.racks = h("div", { class: "racks" });
    this.element = h("div", { class: "board" }, h("div", { class: "frame" }, this.grid, this.arrows), this.racks);
    this.tabStops = {}; // the grid and each rack are one stop for Tab; the arrow keys move within them
    if (listener) watchGestures(this, listener);
  }

  spot(name) {
    return this.element.querySelector(`[data-spot="${name}"]`);
  }

  focus() {
    this.grid.querySelector('[tabindex="0"]')?.focus({ preventScroll: true });
  }

  /** `effects` are as `animate` takes them. */
  show(scene, effects = null) {
    const finish = effects && animate(this, effects);
    if (this.size !== sizeOf(scene)) this.#layOut(scene);
    for (const element of this.grid.querySelectorAll("[data-spot]")) this.#paint(element, scene);
    fill(this.racks, (scene.racks ?? []).map((rack) => this.#rack(rack, scene)));
    this.element.classList.toggle("with-racks", Boolean(scene.racks));
    this.element.style.setProperty("--racks", scene.racks?.length ?? 0);
    // A rack of a tall board is one row, which scrolls.
    for (const { parentNode: row, offsetLeft } of this.racks.querySelectorAll(".cursor, .selected")) row.scrollLeft = offsetLeft - row.clientWidth / 2;
    const shapes = (arrows = [], gap) => arrows.map((arrow) => arrowShape(arrow, scene, gap));
    fill(this.arrows, shapes(scene.arrows, 0.16), shapes(scene.trails, 0.55), scene.links?.map((link) => linkShape(link, scene)), scene.signs?.map((sign) => signShape(sign, scene)));
    this.placeTabStops();
    finish?.();
  }

  placeTabStops() {
    if (!this.listener) return;
    for (const group of [this.grid, ...this.racks.children]) {
      const spots = [...group.querySelectorAll("[data-spot]")];
      const stop = spots.find((each) => each.dataset.spot === this.tabStops[group.className]) ?? spots[0];
      for (const each of spots) each.tabIndex = each === stop ? 0 : -1;
    }
  }

  #layOut(scene) {
    const { files, ranks, flipped } = scene;
    const [across, upwards] = [upTo(files), upTo(ranks)].map((order) => (flipped ? order.reverse() : order));
    this.size = sizeOf(scene);
    this.element.style.setProperty("--files", files);
    this.element.style.setProperty("--ranks", ranks);
    this.element.classList.toggle("tall", ranks > 4);
    this.arrows.setAttribute("viewBox", `0 0 ${files} ${ranks}`);
    const square = (cell) => {
      const [file, rank] = cellName(cell);
      const edges = { "data-file": cell >> 3 === upwards[0] && file, "data-rank": cell % 8 === across[0] && rank };
      const role = this.listener ? "gridcell" : "cell";
      return h("div", { class: isDark(cell) ? "square dark" : "square", role, ...edges }, this.#spot(file + rank));
    };
    const row = (rank) => h("div", { role: "row" }, across.map((file) => square(8 * rank + file)));
    fill(this.grid, [...upwards].reverse().map(row));
  }

  #spot(name) {
    const attributes = { "data-spot": name, "data-key": name };
    return this.listener ? h("button", { type: "button", ...attributes }) : h("div", { role: "img", ...attributes });
  }

  #rack({ name, label, size }, scene) {
    const spots = upTo(size).map((n) => this.#paint(this.#spot(`${name}:${n}`), scene, `${label} ${n + 1}`));
    const attributes = { class: `rack ${name}`, "data-rack": name, role: "group", "aria-label": label };
    return h("div", attributes, h("span", { class: "label", "aria-hidden": true }, label), h("div", {}, spots));
  }

  #paint(element, scene, place = element.dataset.spot) {
    const { card, look = "", print, height, note } = scene.spots[element.dataset.spot] ?? {};
    const marks = Object.keys(scene.marks ?? {}).filter((mark) => scene.marks[mark].includes(element.dataset.spot));
    element.className = ["spot", ...marks, card ? "filled" : ""].join(" ");
    const tag = scene.tags?.[element.dataset.spot];
    const partner = scene.links?.find((link) => link.includes(element.dataset.spot))?.find((cell) => cell !== element.dataset.spot);
    const signs = (scene.signs ?? []).filter(({ cells }) => cells.includes(element.dataset.spot)).map((sign) => sign.words);
    const words = [place, card ? cardName(card) : t("empty"), note, tag?.words, partner && t("pencil.paired", { cell: partner }), ...signs, ...marks.map((mark) => t(`mark.${mark}`))];
    element.setAttribute("aria-label", words.filter(Boolean).join(", "));
    // A card that is being dragged must stay the same element.
    const content = `${card} ${look} ${print} ${height} ${tag?.text}`;
    if (element.dataset.content !== content) {
      element.dataset.content = content;
      const label = tag && h("b", { class: "hue" in tag ? "tag letter" : "tag", "--hue": tag.hue ?? 0, "aria-hidden": true }, tag.text);
      fill(element, print && cellPrint(print), card && cardFace(card, `face ${look}`, height), label);
    }
    return element;
  }
}

function centresOf(ends, { files, ranks, flipped }) {
  const centres = ends.map(cellNamed).map((cell) => [(cell & 7) + 0.5, ranks - (cell >> 3) - 0.5]);
  return centres.map(([right, down]) => (flipped ? [files - right, ranks - down] : [right, down]));
}

function linkShape(ends, scene) {
  const [[x, y], [toX, toY]] = centresOf(ends, scene);
  return svg("rect", { x: Math.min(x, toX) - 0.46, y: Math.min(y, toY) - 0.46, width: Math.abs(x - toX) + 0.92, height: Math.abs(y - toY) + 0.92, rx: 0.2 });
}

/** A badge lies between two neighbours, or else in a corner of each cell, so that it hides no value. */
function signShape({ cells, text }, scene) {
  const centres = centresOf(cells, scene);
  const [[x, y], [toX, toY] = [x, y]] = centres;
  const areNeighbours = cells.length === 2 && Math.hypot(toX - x, toY - y) === 1;
  const places = areNeighbours ? [[(x + toX) / 2, (y + toY) / 2]] : centres.map(([across, down]) => [across + 0.34, down - 0.34]);
  const angle = text === "→" ? (Math.atan2(toY - y, toX - x) * 180) / Math.PI : 0;
  const badge = (place) => svg("g", { transform: `translate(${place}) rotate(${angle}) scale(.009)` }, svg("circle", { r: 17 }), svg("text", { y: 10 }, text));
  return svg("g", { class: "sign" }, svg("polyline", { points: places.join(" ") }), places.map(badge));
}

function arrowShape(ends, scene, gap) {
  const [[x, y], [toX, toY]] = centresOf(ends, scene);
  const tip = Math.hypot(toX - x, toY - y) - gap;
  if (tip < 0.55) return null;
  const angle = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const outline = `M.3-.04H${tip - 0.24}V-.15L${tip} 0 ${tip - 0.24} .15V.04H.3z`;
  return svg("path", { d: outline, transform: `translate(${x} ${y}) rotate(${angle})` });
}

/** Whenever `whole` changes size, scroll until `last` and the board show, but never past the top of the board. */
export function keepInView(whole, board, last) {
  const fit = () => {
    const bottom = Math.max(...[last, board].map((each) => each.getBoundingClientRect().bottom));
    const hidden = Math.min(bottom + 4 - innerHeight, board.getBoundingClientRect().top - 2);
    if (hidden > 0) scrollBy(0, hidden);
  };
  const observer = new ResizeObserver(fit);
  for (const element of [whole, last]) observer.observe(element);
}

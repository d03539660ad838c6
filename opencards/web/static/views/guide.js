// The lesson of a game that the server keeps: each rule with the board before and after a move.

import { get } from "../backend.js";
import { Board } from "../board/board.js";
import { h } from "../dom.js";
import { say, t } from "../language.js";
import { pointing } from "../play/table.js";
import { SERVED_GAMES, servedLookOf } from "../tables/games.js";
import { pointersOf, sceneOf } from "../tables/scene.js";
import { credit, link, notFound } from "../widgets.js";
import { headingOf } from "./table.js";

function figure(scene, caption, kind = "") {
  const board = new Board();
  board.show(scene);
  return h("figure", { class: kind, "--files": scene.files }, h("figcaption", {}, say(caption)), board.element);
}

function example(look, { name, before, step, after }) {
  const pictures = [
    figure(pointing(sceneOf(look, before), pointersOf(step)), after ? "before" : "forbidden", after ? "" : "forbidden"),
    after && figure(sceneOf(look, after), "after"),
  ];
  return h("li", { class: "sheet", "data-example": name }, h("p", {}, say(`example.${name}`)), h("div", {}, pictures));
}

export function lessonsOfTables() {
  const links = SERVED_GAMES.map((game) => link(`title.${game}`, `#/guide/${game}`, "small"));
  return h("nav", { class: "guides", "aria-label": t("setup.title") }, h("h2", {}, t("setup.title")), h("div", { class: "actions" }, links));
}

/** With the id of a `table`, it leads back there. */
export async function guideView(number, table) {
  const game = Number(number);
  const look = servedLookOf({ game });
  if (!look) return notFound();
  const { examples } = await get(`api/games/${game}/lesson`);
  const [href, text] = table ? [`#/table/${table}`, say("resume")] : [`#/setup/${game}`, say("play")];
  const onward = (kind) => h("a", { class: `button primary ${kind}`, "data-key": "onward", href }, text);
  return h(
    "section",
    { class: look.sides ? "guide duel" : "guide" },
    headingOf(game, onward("small")),
    h("p", {}, say(`goal.${game}`)),
    h("ol", {}, examples.map((each) => example(look, each))),
    h("footer", {}, h("p", {}, say("usual_rules")), credit(), onward("")),
  );
}

// Playing a game that the server keeps. The address holds only its id, so a reload resumes it.

import { Failure, get, post } from "../backend.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { facesField, rulesInForce } from "../options.js";
import { keepInTab, rememberTable } from "../storage.js";
import { servedLookOf } from "../tables/games.js";
import { RealTable } from "../tables/real.js";
import { ServedTable } from "../tables/served.js";
import { credit, link, notice } from "../widgets.js";

const onShow = ({ id, game, made, outcome }) => rememberTable(id, { game, made, isOver: outcome !== "playing" });

export async function startGame(setup) {
  location.hash = `#/table/${(await post("api/tables", setup)).id}`;
}

export function rulesOfTable(game, players, options) {
  const { brief, examples } = servedLookOf({ game });
  const values = { ...options, shortest: options["shortest-line"] };
  return [h("h2", {}, t("brief")), brief(players, options).map((key) => h("p", {}, t(key, values))), examples?.(options), credit()];
}

export function headingOf(game, ...links) {
  const title = h("div", {}, h("h1", {}, t(`title.${game}`)), h("p", { class: "muted" }, t("gameNumber", { game })));
  return h("header", { class: "heading" }, title, links);
}

function viewOf(state) {
  const { game, options, changed, seats } = state;
  const special = rulesInForce(Object.fromEntries(changed.map((name) => [name, options[name]])));
  const aside = h(
    "aside",
    { class: "brief" },
    special && [h("h2", {}, t("rules.special")), special],
    state.real && [h("p", {}, t("real.how")), facesField()],
    rulesOfTable(game, seats.length, options),
    link("howToPlay", `#/guide/${game}/${state.id}`, "small"),
    h("p", { class: "keys" }, t("rules.keys")),
  );
  const heading = headingOf(game, link("setup.new", state.real ? "#/new" : `#/setup/${game}`, "small"));
  return h("section", {}, heading, new (state.real ? RealTable : ServedTable)(state, { aside, again: startGame, onShow }).element);
}

export async function tableView(id, replay = null) {
  if (replay) {
    keepInTab("viewer", { owner: id, at: 0 });
    history.replaceState(null, "", `#/table/${id}`);
  }
  try {
    return viewOf(await get(`api/tables/${id}`));
  } catch (error) {
    if (!(error instanceof Failure && error.key === "error.gone")) throw error;
    rememberTable(id, null);
    return notice(t("missing.gone"), t("error.gone"), link("setup.new", "#/new", "primary"));
  }
}

/** The code spells the hidden cards, so it must stay neither in the address nor in the history. */
export async function tableOfCode(position) {
  const address = location.hash;
  const state = await post("api/tables", { position });
  if (location.hash === address) history.replaceState(null, "", `#/table/${state.id}`);
  return viewOf(state);
}

// Choosing a game that the server keeps, its options, and who sits at each seat.

import { get, post } from "../backend.js";
import { cardFace } from "../board/card.js";
import { fill, h } from "../dom.js";
import { t } from "../language.js";
import { store, stored } from "../storage.js";
import { servedLookOf } from "../tables/games.js";
import { say } from "../tables/texts.js";
import { refusalText, seatName } from "../tables/words.js";
import { button, icon, link, notFound } from "../widgets.js";
import { gameList } from "./games.js";
import { headingOf, rulesOfTable, startGame } from "./table.js";

const UNFINISHED_SHOWN = 3;
const USUAL_LEVEL = 2; // the middle of five for two players, and the best of three in a closed game

const offers = async () => (await get("api/games")).games.filter(servedLookOf); // a user's own game has no look

const choice = (game, key, href, details) =>
  h(
    "a",
    { class: "sheet choice", "data-key": key, href },
    h("span", { class: "emblem" }, cardFace(...servedLookOf({ game }).emblem)),
    h("span", { class: "about" }, h("b", {}, t(`title.${game}`)), h("span", { class: "muted" }, details)),
    icon("next"),
  );

export async function tableGames() {
  const unfinished = gameList(({ isOver }) => !isOver).slice(0, UNFINISHED_SHOWN);
  return h(
    "section",
    { class: "narrow" },
    h("header", { class: "hero" }, h("h2", {}, t("setup.title")), h("p", { class: "muted" }, t("setup.text"))),
    unfinished.length > 0 && [h("h3", {}, t("setup.unfinished")), unfinished],
    h("p", { class: "centred" }, link("games.title", "#/games", "small")),
    (await offers()).map(({ game }) => choice(game, `game${game}`, `#/setup/${game}`, t(`teaser.${game}`))),
  );
}

const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

function select(key, values, chosen, nameOf, onChoice) {
  const options = values.map((value) => h("option", { value, selected: value === chosen }, nameOf(value)));
  return h("select", { "data-key": key, onchange: ({ target }) => onChoice(values[target.selectedIndex]) }, options);
}

/** The choices `kept` from the last time, as far as they are still on offer, and else the usual ones. */
function setupOf({ game, players, levels, sizes, options }, kept) {
  const isOffered = ({ name, values }) => (values ? values.includes(kept?.options?.[name]) : typeof kept?.options?.[name] === "string");
  const isSeated = Array.isArray(kept?.seats) && players.includes(kept.seats.length) && kept.seats.every((seat) => ["human", ...levels].includes(seat));
  return {
    game,
    options: Object.fromEntries(options.filter(isOffered).map(({ name }) => [name, kept.options[name]])),
    size: sizes.includes(kept?.size) ? kept.size : sizes[0],
    seats: isSeated ? [...kept.seats] : ["human", levels[USUAL_LEVEL]],
  };
}

/** Start from a code, or give the reason why not. */
async function startFromCode(position, { game, seats }) {
  try {
    const found = await post("api/identify", { position });
    if (!found.table) return say("open_deal");
    if (found.game !== game) return servedLookOf(found) ? say("other_game", { title: t(`title.${found.game}`) }) : t("error.noLook");
    return await startGame({ position, seats });
  } catch (error) {
    return [error.refusal?.message && [say("bad_code"), " "], refusalText(error)];
  }
}

export async function setupView(number) {
  const offer = (await offers()).find(({ game }) => game === Number(number));
  if (!offer) return notFound();
  const { game, players, levels, sizes } = offer;
  const look = servedLookOf(offer);
  const setup = setupOf(offer, stored().setups?.[game]);
  const remember = () => store((state) => (state.setups = { ...state.setups, [game]: { ...setup } }));
  const defaults = Object.fromEntries(offer.options.map((option) => [option.name, option.default]));
  const [people, rules] = [h("fieldset", { class: "sheet" }), h("fieldset", { class: "sheet" })];
  const [brief, fault] = [h("aside", { class: "brief" }), h("p", { class: "fault", role: "alert" })];
  const redrawing = (change) => (value) => {
    change(value);
    draw();
  };
  const seatAll = (count) => {
    setup.seats = Array.from({ length: count }, (_, seat) => setup.seats[seat] ?? levels[USUAL_LEVEL]);
  };

  const seatField = (player, seat) => {
    const control = select(`seat${seat}`, ["human", ...levels], player, (name) => t(`player.${name}`), (name) => (setup.seats[seat] = name));
    return field(look.sides ? t(`setup.side.${seat}`) : seatName(offer, seat), control);
  };

  function optionField({ name, values, default: usual }) {
    const choose = (value) => {
      if (value) setup.options[name] = value;
      else delete setup.options[name];
      if (look.isForOne?.(name, value)) seatAll(1);
    };
    if (!values) {
      const attributes = { "data-key": name, value: setup.options[name], placeholder: t("rule.suits.usual"), spellcheck: "false", autocapitalize: "characters" };
      return field(t(`rule.${name}`), h("input", { ...attributes, oninput: ({ target }) => choose(target.value.trim()) }));
    }
    if (look.isIdle?.(name, setup.seats.length)) return null;
    const nameOf = (value) => t(`rule.${name}.${value}`);
    return values.length > 1 && field(t(`rule.${name}`), select(name, values, setup.options[name] ?? usual, nameOf, redrawing(choose)));
  }

  const code = h("input", { "data-key": "code", placeholder: t("setup.noCode"), spellcheck: "false", autocomplete: "off", oninput: () => draw() });
  const position = () => code.value.trim();

  function draw() {
    const count = players.length > 1 && field(t("setup.count"), select("players", players, setup.seats.length, String, redrawing(seatAll)));
    const size = sizes.length > 0 && field(t("board"), select("size", sizes, setup.size, (each) => each.replace("x", " × "), (each) => (setup.size = each)));
    fill(people, h("legend", {}, t("setup.seats")), count, setup.seats.map(seatField));
    fill(rules, h("legend", {}, t("setup.rules")), size, offer.options.map(optionField));
    rules.disabled = Boolean(position()); // a code has its own options
    fill(brief, rulesOfTable(game, setup.seats.length, { ...defaults, ...setup.options }));
    fill(fault);
  }

  async function start() {
    if (starter.ariaDisabled === "true") return;
    starter.ariaDisabled = true;
    fill(fault, await (position() ? startFromCode(position(), setup) : startGame(setup).catch(refusalText)));
    starter.ariaDisabled = false;
  }

  function forget() {
    Object.assign(setup, setupOf(offer, null));
    remember();
    draw();
  }

  const starter = button("setup.start", start, "primary");
  const usual = h("button", { class: "button small", type: "button", "data-key": "usual", onclick: forget }, say("usual"));
  draw();
  const form = h(
    "div",
    { class: "form", onchange: remember, oninput: remember },
    people,
    rules,
    h("div", { class: "sheet" }, field(t("setup.code"), code)),
    h("div", { class: "actions" }, usual, link("setup.others", "#/new", "small")),
    h("div", { class: "starter" }, fault, starter),
  );
  return h("section", {}, headingOf(game, link("howToPlay", `#/guide/${game}`, "small")), h("div", { class: "setup" }, form, brief));
}

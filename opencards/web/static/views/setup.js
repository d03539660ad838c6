// Choosing a game that the server keeps, its options, and who sits at each seat.

import { get, post } from "../backend.js";
import { cardFace } from "../board/card.js";
import { fill, h } from "../dom.js";
import { say, t } from "../language.js";
import { field, optionField, rulesInForce, select } from "../options.js";
import { store, stored } from "../storage.js";
import { servedLookOf } from "../tables/games.js";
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
    h("header", { class: "hero" }, h("h2", {}, t("real.title")), h("p", { class: "muted" }, t("real.text"))),
    choice(52, "real52", "#/editor/real", t("real.teaser.52")),
    choice(65, "real65", "#/setup/65/real", t("real.teaser.65")),
  );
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

/** The players, turn and rules of a pasted code, or else its `fault`. */
async function readCode(position, game) {
  try {
    const found = await post("api/identify", { position });
    if (!found.table) return { fault: say("open_deal") };
    if (found.game === game) return found;
    return { fault: servedLookOf(found) ? say("other_game", { title: t(`title.${found.game}`) }) : t("error.noLook") };
  } catch (error) {
    return { fault: [error.refusal?.message && [say("bad_code"), " "], refusalText(error)] };
  }
}

export async function setupView(number, real) {
  const offer = (await offers()).find(({ game }) => game === Number(number));
  if (!offer) return notFound();
  const { game, players, levels, sizes } = offer;
  const look = servedLookOf(offer);
  const [name, usualSetup] = real ? [`${game}/real`, { seats: ["human"] }] : [game, null];
  const setup = { ...setupOf(offer, stored().setups?.[name] ?? usualSetup), ...(real && { real: true }) };
  const remember = () => store((state) => (state.setups = { ...state.setups, [name]: { ...setup } }));
  const defaults = Object.fromEntries(offer.options.map((option) => [option.name, option.default]));
  const [people, rules] = [h("fieldset", { class: "sheet" }), h("fieldset", { class: "sheet" })];
  const [brief, fault] = [h("aside", { class: "brief" }), h("p", { class: "fault", role: "alert" })];
  const code = h("input", { "data-key": "code", placeholder: t("setup.noCode"), spellcheck: "false", autocomplete: "off", oninput: () => (reading = takeCode()) });
  let pasted = null; // what the code says, with `seats` of its own, which are not remembered
  let reading = null;

  const seatsFor = (count, seats) => Array.from({ length: count }, (_, seat) => seats[seat] ?? levels[USUAL_LEVEL]);

  /** The code sets the number of seats. People sit first, from the seat whose turn it is. */
  async function takeCode() {
    const position = code.value.trim();
    const found = position ? await readCode(position, game) : null;
    if (position !== code.value.trim()) return;
    pasted = found && { ...found, position };
    if (found?.table) {
      const seats = seatsFor(found.players, [...setup.seats].sort((a, b) => (b === "human") - (a === "human")));
      pasted.seats = seats.map((_, seat) => seats.at(seat - found.turn));
    }
    draw();
  }

  function seatField(player, seat, seats) {
    const control = select(`seat${seat}`, ["human", ...levels], player, (name) => t(`player.${name}`), (name) => (seats[seat] = name));
    const whose = look.sides ? t(`setup.side.${seat}`) : seatName(offer, seat);
    return field(seats.length > 1 && seat === (pasted?.turn ?? 0) ? t("setup.first", { name: whose }) : whose, control);
  }

  function seatAll(count) {
    setup.seats = seatsFor(count, setup.seats);
    draw();
  }

  function ruleField(option) {
    if (look.isIdle?.(option.name, setup.seats.length) || option.values?.length === 1) return null;
    // Drawing again would interrupt typing.
    return optionField(option, setup.options, (name, value) => option.values && seatAll(look.isForOne?.(name, value) ? 1 : setup.seats.length));
  }

  function draw() {
    const { seats, options } = pasted?.seats ? pasted : setup;
    const count = players.length > 1 && !pasted?.seats && field(t("setup.count"), select("players", players, seats.length, String, seatAll));
    const size = sizes.length > 0 && field(t("board"), select("size", sizes, setup.size, (each) => each.replace("x", " × "), (each) => (setup.size = each)));
    const changed = Object.fromEntries(Object.entries(options).filter(([name, value]) => value !== defaults[name]));
    fill(people, h("legend", {}, t("setup.seats")), h("p", { class: "muted" }, t("setup.oneDevice")), count, seats.map(seatField));
    fill(rules, h("legend", {}, t("setup.rules")), pasted?.seats ? [h("p", { class: "muted" }, t("setup.ownRules")), rulesInForce(changed)] : [size, offer.options.map(ruleField)]);
    fill(brief, rulesOfTable(game, seats.length, { ...defaults, ...options }));
    fill(fault);
  }

  async function start() {
    if (starter.ariaDisabled === "true") return;
    starter.ariaDisabled = true;
    await reading;
    if (pasted?.fault) await takeCode(); // The fault may have been the connection's.
    fill(fault, pasted?.fault ?? (await startGame(pasted ? { position: pasted.position, seats: pasted.seats } : setup).catch(refusalText)));
    starter.ariaDisabled = false;
  }

  function forget() {
    Object.assign(setup, setupOf(offer, usualSetup));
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

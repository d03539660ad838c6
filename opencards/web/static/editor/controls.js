// The editor's controls: the cards to pick from, the size of the board, and the rule options.

import { cardFace, cardName } from "../board/card.js";
import { h } from "../dom.js";
import { SUITS } from "../rules/cards.js";
import { t } from "../language.js";
import { checkbox } from "../widgets.js";

const oneTo = (most) => Array.from({ length: most }, (_, n) => n + 1);

export function palette(draft, inserting, put) {
  const pick = (face) => {
    const allowed = draft.allows(face, inserting);
    const attributes = { type: "button", "data-key": face, "aria-label": cardName(face), "aria-disabled": !allowed };
    return h("button", { ...attributes, onclick: () => allowed && put(face) }, cardFace(face));
  };
  const faces = SUITS.flatMap((suit) => oneTo(draft.values).map((value) => value + suit));
  const columns = draft.values * (draft.values > 4 ? 1 : draft.values > 2 ? 2 : 4);
  return h("div", { class: "palette", role: "group", "aria-label": t("editor.cards"), "--columns": columns }, faces.map(pick));
}

export function sizeFields(draft, resize) {
  const field = (name) => {
    const onchange = ({ target }) => resize({ [name]: Number(target.value) });
    const options = oneTo(8).map((count) => h("option", { selected: count === draft.position[name] }, count));
    return h("label", {}, t(`editor.${name}`), h("select", { "data-key": name, onchange }, options));
  };
  return h("div", { class: "fields" }, draft.entry.resizable.map(field));
}

export function optionFields({ position, entry }, changed = () => {}) {
  const field = ([name, value]) => {
    const onChange = (checked) => {
      if (checked) position.options[name] = value;
      else delete position.options[name];
      changed(name);
    };
    return checkbox(name, t(`option.${name}`), name in position.options, onChange);
  };
  return Object.entries(entry.options).map(field);
}

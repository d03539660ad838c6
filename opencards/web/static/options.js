// Rule options, for every screen: the field that chooses one, and the list of those in force.

import { h } from "./dom.js";
import { hasText, t } from "./language.js";
import { store, stored } from "./storage.js";
import { checkbox } from "./widgets.js";

export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

export function select(key, values, chosen, nameOf, onChoice) {
  const options = values.map((value) => h("option", { value, selected: value === chosen }, nameOf(value)));
  return h("select", { "data-key": key, onchange: ({ target }) => onChoice(values[target.selectedIndex]) }, options);
}

/** A value may join several with plus signs. One that has no text, such as a row of suits, stands as it is. */
const valueText = (name, value) => value.split("+").map((part) => (hasText(`rule.${name}.${part}`) ? t(`rule.${name}.${part}`) : part)).join(", ");

/** It edits `options`, which holds only those that are not at their default. With no `values` it takes any text. */
export function optionField({ name, values, default: usual = values[0] }, options, onChange = () => {}) {
  const choose = (value) => {
    if (value && value !== usual) options[name] = value;
    else delete options[name];
    onChange(name, value);
  };
  if (values) return field(t(`rule.${name}`), select(name, values, options[name] ?? usual, (value) => valueText(name, value), choose));
  const attributes = { "data-key": name, value: options[name], placeholder: t(`rule.${name}.usual`), spellcheck: "false", autocapitalize: "characters" };
  return field(t(`rule.${name}`), h("input", { ...attributes, oninput: ({ target }) => choose(target.value.trim()) }));
}

/** Every card on the page is drawn anew. */
export const facesField = () =>
  checkbox("ordinary", t("real.ordinary"), Boolean(stored().settings.ordinary), (on) => {
    store(({ settings }) => (settings.ordinary = on));
    dispatchEvent(new Event("redraw"));
  });

export function rulesInForce(options) {
  const items = Object.entries(options).map(([name, value]) => h("li", {}, `${hasText(`rule.${name}`) ? t(`rule.${name}`) : name}: ${valueText(name, value)}`));
  return items.length > 0 && h("ul", { class: "changed", "aria-label": t("rules.special") }, items);
}

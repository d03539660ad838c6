// The player's language. Its catalogue is the command line's: puzzles/language describes the templates.

import { get } from "./backend.js";
import { asMoment } from "./dates.js";
import { stored } from "./storage.js";

export const LANGUAGES = document.documentElement.dataset.languages.split(" ");
export let language = null;

const FIELD = /\{(\w+)(?::([^{}]*))?\}/;
const PLURAL_FORMS = ["one", "few", "many", "other"]; // in the order of a template, which omits those it lacks
const SEPARATORS = { row: " ", commas: ", " };
let catalogue = {};

export async function chooseLanguage() {
  const wishes = [stored().settings.language, document.documentElement.dataset.language, ...navigator.languages.map((tag) => tag.split("-")[0])];
  const wish = wishes.find((each) => LANGUAGES.includes(each)) ?? LANGUAGES[0];
  if (wish === language) return;
  catalogue = await get(`language/${wish}.json`);
  document.documentElement.lang = language = wish;
}

/** A message, { key, values }, as a list of parts, so that values can be elements. */
export function rendered({ key, values = {} }) {
  const pieces = catalogue[key].split(FIELD);
  return pieces.flatMap((piece, n) => (n % 3 === 0 ? piece : n % 3 === 1 ? shown(values[piece], pieces[n + 1] ?? "") : []));
}

function shown(value, form) {
  if (form.includes("|")) return pluralOf(form.split("|"), value.length ?? value);
  if (form.startsWith("@")) return catalogue[`${form.slice(1)}.${value}`] ?? value;
  if (Array.isArray(value)) return listed(value.map((item) => shown(item, "")), form || "and");
  if (typeof value === "number" && form) return formatted(value, form);
  // A template may name a value twice, and an element can stand in only one place.
  return value?.key ? rendered(value) : (value?.cloneNode?.(true) ?? value);
}

function pluralOf(forms, count) {
  const rules = new Intl.PluralRules(language);
  const kinds = PLURAL_FORMS.filter((kind) => rules.resolvedOptions().pluralCategories.includes(kind));
  return forms[kinds.indexOf(rules.select(count))] ?? forms.at(-1);
}

/** Python's formats "," ".2f" ".4g" and ".1%". */
function formatted(number, form) {
  const [, comma, digits, kind] = /(,?)(?:\.(\d+))?(.?)/.exec(form);
  if (kind === "g") return String(Number(number.toPrecision(digits)));
  const style = kind === "%" ? "percent" : "decimal";
  return number.toLocaleString("en", { style, useGrouping: Boolean(comma), minimumFractionDigits: digits, maximumFractionDigits: digits });
}

function listed(items, form) {
  if (form in SEPARATORS || items.length < 2) return items.flatMap((item, n) => (n ? [SEPARATORS[form], item] : [item])).flat(Infinity);
  const [first, last] = [listed(items.slice(0, -1), "commas"), items.at(-1)];
  return catalogue[`words.${form}`].split(/\{(\w+)\}/).flatMap((piece, n) => (n % 2 ? { first, last }[piece] : piece));
}

/** A text of the page's own section: as parts, or as a string. */
export const phrase = (key, values) => rendered({ key: `page.${key}`, values });
export const t = (key, values) => phrase(key, values).join("");

/** A text of `tables.toml`, as parts. */
export const say = (key, values) => rendered({ key: `tables.${key}`, values });

export const hasText = (key) => `page.${key}` in catalogue;

export const dateText = (date, parts = { day: "numeric", month: "long" }) =>
  asMoment(date).toLocaleDateString(t("locale"), { ...parts, timeZone: "UTC" });

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** A text of the page's own, in the form that can be kept and told later in any language. */
export const saying = (key, values = {}) => ({ key: `page.${key}`, values });

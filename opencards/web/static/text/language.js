// The player's language. A text has {placeholders}; one with plural forms is chosen by its {count}.

import { asMoment } from "../dates.js";
import { stored } from "../storage.js";
import en from "./en.js";
import ru from "./ru.js";

export const LANGUAGES = { en, ru };
export let language = "en";

export function chooseLanguage() {
  const wishes = [stored().settings.language, ...navigator.languages.map((tag) => tag.split("-")[0])];
  language = wishes.find((wish) => Object.keys(LANGUAGES).includes(wish)) ?? "en";
  document.documentElement.lang = language;
}

/** A text as a list of parts, so that values can be elements. */
export function phrase(key, values = {}) {
  const entry = LANGUAGES[language][key];
  const text = typeof entry === "string" ? entry : entry[new Intl.PluralRules(language).select(values.count)];
  return text.split(/\{(\w+)\}/).map((part, n) => (n % 2 ? values[part] : part));
}

export const t = (key, values) => phrase(key, values).join("");

export function listed(items) {
  const parts = new Intl.ListFormat(t("locale")).formatToParts(items.map((_, n) => String(n)));
  return parts.map(({ type, value }) => (type === "element" ? items[value] : value));
}

export const dateText = (date, parts = { day: "numeric", month: "long" }) =>
  asMoment(date).toLocaleDateString(t("locale"), { ...parts, timeZone: "UTC" });

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

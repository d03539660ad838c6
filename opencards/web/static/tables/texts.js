// The texts of `tables.toml` in the language files.

import { rendered } from "../language.js";

/** As parts, so that values can be elements. */
export const say = (key, values) => rendered({ key: `tables.${key}`, values });

// What stands in for a view that cannot be shown.

import { t } from "../language.js";
import { failureText, link, notice } from "../widgets.js";

const home = () => link("toToday", "#/", "primary");

export const notFound = () => notice(t("missing.title"), t("missing.text"), home());
export const needsServer = () => notice(t("missing.serverTitle"), t("missing.serverText"), home());
export const failed = (error, ...actions) => notice(t("missing.failed"), failureText(error), ...actions, home());

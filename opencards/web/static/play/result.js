// The window that follows a win, and the result to share. Its link spells out the deal, and nothing in it gives a move away.

import { config } from "../backend.js";
import { totals } from "../days.js";
import { fill, h } from "../dom.js";
import { dateText, t } from "../language.js";
import { GRADES } from "../rules/games.js";
import { storageFault } from "../storage.js";
import { button, gradeText, icon } from "../widgets.js";
import { isOn } from "./solitaire.js";
import { timeText } from "./timer.js";

const SQUARES = { ".": "🟩", c: "🟧", h: "🟨" }; // by the letters of a trail

/** A square for each move, eight to a row. */
const picture = ({ trail }) => (trail.match(/.{1,8}/g) ?? []).map((row) => [...row].map((letter) => SQUARES[letter]).join(""));

const timeOf = ({ seconds }) => isOn("timer") && Number.isInteger(seconds) && timeText(seconds);

/** A code may end in a dot, which a chat would leave out of the link. */
export const addressOf = (route) => new URL(route.replace(/\.$/, "%2E"), location.href).href;

function shareText({ edition, game, date, grade, byLuck, par, shared }, won) {
  const level = GRADES.indexOf(grade) + 1;
  const streak = date ? totals().streak : 0;
  const moves = t("share.moves", { count: won.moves }) + (won.moves === par ? " ⭐" : "");
  const lines = [
    [config.title, t(`game.${game}`), edition && !byLuck && t(`edition.${edition}`)],
    [date && dateText(date, { dateStyle: "medium" }), grade && `${"🟪".repeat(level)}${"⬜".repeat(5 - level)} ${gradeText(grade, byLuck)}`],
    ...picture(won),
    [`✅ ${moves}`, `💡 ${won.hints}`, `↩️ ${won.undos}`, timeOf(won) && `⏱️ ${timeOf(won)}`, won.revealed && `👀 ${t("share.revealed")}`, streak > 1 && `🔥 ${streak}`],
    addressOf(shared),
  ];
  return lines.map((line) => [line].flat().filter(Boolean).join(" · ")).filter(Boolean).join("\n");
}

/** A share sheet that the player closes is an answer. One that the browser refuses is not. */
async function wasShared(text) {
  if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return false;
  return navigator.share({ text }).then(() => true, (error) => error.name === "AbortError");
}

/** `report` is told the text `copied`, or is given the text to copy by hand. */
export async function share(text, report, copied = "share.copied") {
  if (await wasShared(text)) return;
  try {
    await navigator.clipboard.writeText(text);
    fill(report, t(copied));
  } catch {
    // A page that came by plain HTTP has no clipboard.
    const box = h("textarea", { readonly: true, rows: 5, "aria-label": t("share") }, text);
    fill(report, t("share.byHand"), box);
    box.select();
  }
}

export const figures = (entries) =>
  h("dl", { class: "figures" }, Object.entries(entries).map(([key, value]) => h("div", {}, h("dt", {}, t(`figure.${key}`)), h("dd", {}, value))));

export function showResult(parent, puzzle, won, onward) {
  const report = h("p", { class: "muted", role: "status" });
  const praise = won.revealed ? "revealed" : won.hints ? "helped" : won.moves === puzzle.par && !won.undos ? "perfect" : "unaided";
  const close = h("button", { class: "round corner", type: "button", "aria-label": t("close"), onclick: () => dialog.close() }, icon("close"));
  const dialog = h(
    "dialog",
    { class: "sheet result", "aria-labelledby": "result-title", onclose: () => dialog.remove() },
    h("span", { class: "medal" }, icon("done")),
    h("h2", { id: "result-title" }, t(`won.${puzzle.game}`)),
    h("p", { class: "muted" }, t(`praise.${praise}`)),
    won.trail && h("p", { class: "trail" }, [...won.trail].map((letter) => h("i", { "data-letter": letter })), h("small", { class: "muted" }, t("share.legend"))),
    figures({ moves: won.moves, hints: won.hints, undos: won.undos, ...(timeOf(won) && { time: timeOf(won) }), ...(puzzle.date && { streak: totals().streak }) }),
    h("div", { class: "actions" }, button("share", () => share(shareText(puzzle, won), report), "primary"), onward),
    storageFault && h("p", { class: "fault" }, t(storageFault)),
    report,
    close,
  );
  parent.append(dialog);
  dialog.showModal();
}

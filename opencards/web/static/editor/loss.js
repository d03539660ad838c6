// What the editor finds out about a deal that is lost: the reasoning, and then the best score with its play.

import { post } from "../backend.js";
import { told } from "../board/card.js";
import { h } from "../dom.js";
import { saying, t } from "../language.js";
import { lossText } from "../play/advice.js";
import { lookOf } from "../play/games.js";
import { slidesOfPlay, slidesOfThoughts } from "../play/viewer.js";
import { codeOf } from "../rules/code.js";
import { replay } from "../rules/games.js";
import { button, failureText } from "../widgets.js";

/** Yields { text, actions } each time that more is known. `watch(show)` opens the viewer. */
export async function* accountOfLoss(position, witness, watch) {
  const body = { position: codeOf(position) };
  const verdict = [h("strong", {}, t("advice.neverWinnable")), " ", witness && [lossText(position, witness), " "]];
  const working = h("span", { class: "muted" }, t("advice.thinking"));
  const actions = [];
  try {
    yield { text: [verdict, working], actions };
    const { complete, thoughts } = await post("api/explain", body);
    if (complete) actions.push(button("editor.why", () => watch({ title: saying("advice.neverWinnable"), slides: slidesOfThoughts(position, thoughts) }), "primary"));
    else if (!witness) verdict.push(t("loss.searched"), " ");
    yield { text: [verdict, working], actions };
    const { best_moves: moves, best_score_proved: proved } = await post("api/best", body);
    const score = lookOf(position).score(replay(position, moves).at(-1));
    const best = saying(proved ? "editor.best" : "editor.bestFound", { score });
    const slides = slidesOfPlay(position, moves, best);
    if (moves.length) actions.push(button("editor.bestPlay", () => watch({ title: saying("editor.bestPlay"), slides })));
    yield { text: [verdict, told(best)], actions };
  } catch (error) {
    yield { text: [verdict, failureText(error)], actions };
  }
}

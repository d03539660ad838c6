// How each game that the server keeps is shown and played. A game gives
//   Turn                          as play/table.js describes it
//   emblem                        the arguments of cardFace for its picture in the list
//   spot(state, name)             a cell, as the board takes it; and optionally racks(state, spots)
//   tally                         the key of the text of a score
//   brief(players, options)       the keys of its rules in brief; and optionally examples()
//   isForOne(name, value)         optional: whether an option needs one player; isIdle(name, players): whether it does nothing
//   why                           optional: by the key of a refusal, a function that explains it more fully
//   sides                         true if the seats are South and North

import { DUELS } from "../games/duel/show.js";
import { closed52 } from "../games/game52/closed.js";
import { closed65 } from "../games/game65/closed.js";

const LOOKS = { 65: closed65, 52: closed52, ...DUELS };

export const SERVED_GAMES = Object.keys(LOOKS).map(Number);
export const servedLookOf = ({ game }) => LOOKS[game];

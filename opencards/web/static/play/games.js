// How each open solitaire is shown, played, marked and entered.

import { entry as entry52 } from "../games/game52/entry.js";
import { Pencil52, pencilled as pencilled52 } from "../games/game52/pencil.js";
import * as show52 from "../games/game52/show.js";
import { Turn52 } from "../games/game52/turn.js";
import { entry as entry65 } from "../games/game65/entry.js";
import { Pencil65, pencilled as pencilled65 } from "../games/game65/pencil.js";
import * as show65 from "../games/game65/show.js";
import { Turn65 } from "../games/game65/turn.js";

const LOOKS = {
  65: { ...show65, Turn: Turn65, Pencil: Pencil65, pencilled: pencilled65, entry: entry65 },
  52: { ...show52, Turn: Turn52, Pencil: Pencil52, pencilled: pencilled52, entry: entry52 },
};

export const lookOf = ({ game }) => LOOKS[game];

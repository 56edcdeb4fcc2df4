// A tab that shows the rules still owns its game.

import { holdOwnGame } from "./tab-lock.js";

holdOwnGame();

// The score pad on its own page, where an address that names no sheet sets up a new one.

import "../support/capable.js";
import "../support/awake.js";
import { openPad } from "./pad.js";
import { started } from "./players.js";
import { blankSheet, newSheetPage } from "./setup.js";

openPad({ otherwise: newSheetPage, started: (fields) => started(blankSheet(), fields) });

// The score pad on its own page, where an address that names no sheet sets up a new one.

import "../support/capable.js";
import "../support/awake.js";
import { openPad } from "./pad.js";
import { setUp, started } from "./setup.js";

openPad({ otherwise: setUp, started });

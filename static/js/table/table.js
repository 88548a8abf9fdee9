// A table: its taps go to the server, through the outbox.

import "../support/capable.js";
import "./export.js";
import "./unsaved.js";
import { keyOf } from "../support/drafts.js";
import { tell } from "../support/notices.js";
import { DOUBLE_TAP_MS, shield } from "../support/touch.js";
import { handTo } from "./controls.js";
import { base, newKey, queued, takesBack } from "./outbox.js";
import { page } from "./screen.js";
import { go, local, send } from "./sync.js";

// On plain http, even a link out of the game would give up the open page for the browser's error page.
document.addEventListener("click", (event) => {
  if (!event.target.closest("[aria-disabled]")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  document.getElementById("stranded")?.scrollIntoView({ block: "nearest" });
  document.getElementById("stranded")?.animate({ boxShadow: ["0 0 0 4px var(--rose)", "none"] }, 900);
}, true);

document.addEventListener("click", (event) => event.target.closest("a, button, .sheet > summary") || heldBack(event));

const CROSSED = "Another phone recorded a move just as you tapped. Yours was not recorded. Tap again if it is still needed.";
const EARLY = "That tap was not taken, as the screen is still waiting for the one before it. Tap again in a moment.";

// Just after another phone's move, and behind a slow tap, the controls let a tap fall through: it was meant for another screen.
function heldBack({ target, clientX: x, clientY: y }) {
  const early = document.querySelector(".waiting:not(.gone) #connection:not(:empty)") && !target.matches(".shield");
  if (!early && !document.body.classList.contains("settling")) return;
  const missed = [...document.querySelectorAll("#page :is(a, button, summary)")].some((control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    return left <= x && x <= right && top <= y && y <= bottom;
  });
  if (!missed) return;
  shield({ x, y });
  tell(early ? EARLY : CROSSED);
}

// The tap before this one, for when it is refused and "Record anyway" sends it from the notice.
let previous;

function submit(form, fields, about) {
  const [repeats, typed] = ["repeat" in about, "draft" in about];
  const twice = queued().some((tap) => tap.fields.do === fields.do && Date.now() - tap.at < DOUBLE_TAP_MS);
  if (twice && !repeats) return;
  // The page may take a second tap before it has a new key. A key names one tap.
  if (fields.do) fields.key = newKey();
  if (local()) fields.tapped_in = page().dataset.round;
  const move = "move" in about || (Boolean(fields.do) && !typed && !takesBack({ fields }));
  const kind = (form.closest("#notice") && previous) || { told: about.told || "Your move", move, repeats, typed, seat: about.seat };
  previous = kind;
  send({ ...kind, key: fields.key, url: form.action, fields, draft: keyOf(form), round: page().dataset.round, at: Date.now() });
}

handTo({ go, submit, owns: (link) => link.pathname.startsWith(base) && !("leave" in link.dataset), takes: (form) => form.elements.version });

// The score pad: each screen is a function of a sheet and the address, and each tap gives a new sheet.

import { hasDraft, keyOf, store } from "../support/drafts.js";
import { ask, tell } from "../support/notices.js";
import { elements } from "../support/writing.js";
import { handTo } from "../table/controls.js";
import { saveFile } from "../table/export.js";
import { show } from "../table/screen.js";
import { conclude, current, follow, rename } from "../table/trail.js";
import { address, pad, tableOf } from "./parts.js";
import { leaveFor, saveToTable, watchServer } from "./saving.js";
import * as screens from "./screens.js";
import { asFile, lastKey, Refusal, rematch, tapped, withoutNamed } from "./sheet.js";
import { anyUnstored, find, home, keep, keepNew } from "./store.js";

const CHANGED =
  "This game has just changed in another tab, so your tap was not recorded. Tap again if it is still needed.";
const UNENTERED = "What you have picked or typed on this screen is not on the sheet yet.";

// Each game's pad.js, by the game's name: its `screen`, `paper` and `menu`; the figures `offered` on a table's screen and
// the `query` that goes on from that screen; and perhaps whether it `asksAtRematch`.
export const pads = {};

// What the page that holds the pad adds to it; see `openPad`.
let host;
let sheet;
let shownId;

function screenFor(query) {
  if (!sheet) return query.sheet || host.sheetId ? screens.missing : host.otherwise();
  if (sheet.unreadable) return screens.unreadable(sheet);
  if (!pads[sheet.game]) return screens.missing;
  if (query.view === "erase") return screens.erase(sheet);
  if (query.view === "print") return screens.printout(sheet, query.round, pads[sheet.game].paper);
  return pads[sheet.game].screen(sheet, query);
}

// `how` puts the address in the browser's history. `sparing` leaves an open panel open.
function go(url, how, sparing = false) {
  const { href, searchParams } = new URL(url, location);
  const query = Object.fromEntries(searchParams);
  sheet = find((shownId = query.sheet ?? host.sheetId));
  const screen = screenFor(query);
  const unsaved = host.sheetId && host.sheetId !== sheet?.id && find(host.sheetId);
  const [root] = elements(screens.framed(screen, sheet, pads[sheet?.game]?.menu(sheet), unsaved?.from && unsaved));
  show({ title: `${screen.title} · Petal Companion`, root: document.adoptNode(root) }, href, sparing);
  screen.drawn?.();
  if (sheet?.from || host.sheetId) watchServer();
  how(href);
  document.dispatchEvent(new Event("shown"));
}

const redraw = () => go(current(), rename, true);
const stateOf = (each) => String(each && (each.unreadable ?? [lastKey(each), each.from?.named]));
const isStale = () => stateOf(find(shownId)) !== stateOf(sheet);

function begin(fresh, form) {
  if (!fresh) return;
  store(keyOf(form), null);
  go(address(keepNew(fresh)), conclude);
}

function record(form, fields, about) {
  try {
    keep(withoutNamed(tapped(sheet, fields), ({ told }) => told === about.told));
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    // The form may have been edited since the question was put, and is sent as it stands.
    const edited = () => ({ ...fields, ...Object.fromEntries(new FormData(form)), force: "1" });
    const anyway = () => form.reportValidity() && submit(form, edited(), about);
    return refusal.anyway ? ask(refusal.message, { Cancel: null, [refusal.anyway]: anyway }) : tell(refusal.message);
  }
  store(keyOf(form), null);
  go(about.then ?? address(sheet), conclude, true);
}

function submit(form, fields, about) {
  if (fields.do === "start") return begin(host.started(form), form);
  if (isStale()) return (redraw(), tell(CHANGED));
  if (fields.do === "erase") return leaveFor(sheet.from ? tableOf(sheet) : home, sheet);
  if (fields.do === "save")
    return hasDraft()
      ? ask(UNENTERED, { Cancel: null, "Save without it": () => saveToTable(sheet) })
      : saveToTable(sheet);
  if (fields.do === "noted") return (keep(withoutNamed(sheet, () => true)), redraw());
  if (fields.do !== "rematch") return record(form, fields, about);
  if (pads[sheet.game].asksAtRematch?.(sheet) && !("ready" in about))
    return go(address(sheet, { view: "rematch" }), follow);
  begin(rematch(sheet, fields), form);
}

// A table gives its `path`, and the `sheetId` to show when the address names none. The pad's own page gives the screen
// to show `otherwise`, and the sheet that is `started` from that screen's form. `query` is for a hand-over.
export function openPad(page, query) {
  host = page;
  pad.path = page.path ?? pad.path;
  handTo({ go, submit, owns: (link) => link.pathname === pad.path, takes: (form) => form.method === "post" });
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-export]")) return;
    target.closest(".panel")?.removeAttribute("open");
    saveFile(
      sheet.unreadable ? new File([sheet.unreadable], `${sheet.id}.txt`, { type: "text/plain" }) : asFile(sheet),
    );
  });
  for (const name of ["storage", "pageshow"]) addEventListener(name, () => isStale() && redraw());
  addEventListener("beforeunload", (event) => anyUnstored() && event.preventDefault());
  if (query) go(address({ id: page.sheetId }, query), conclude);
  else go(location.href, rename);
}

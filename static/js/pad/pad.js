// The score pad. Each screen is a template rendered from a sheet and the address, and each tap gives a new sheet.

import "../support/templates.js";
import { hasDraft, draftKey, writeDraft } from "../support/drafts.js";
import { render } from "../support/jinja.js";
import { ask, showFieldError, tell } from "../support/notices.js";
import { formFields } from "../support/requests.js";
import { afterFrame } from "../support/touch.js";
import { showOptimistically } from "../table/ahead.js";
import { setController } from "../table/controls.js";
import { saveFile } from "../table/export.js";
import { groupBySentence } from "../table/outbox.js";
import { announcing, page, parse, show } from "../table/screen.js";
import { recordTap, currentUrl, recordLink, replaceUrl } from "../table/history.js";
import { address, linksOf, pad, tableOf } from "./addresses.js";
import { Refusal } from "./refusal.js";
import { leaveFor, saveToTable, watchServer } from "./saving.js";
import { changeSetupPage, seatsPage } from "./setup.js";
import { asFile, lastKey, namedTaps, rematch, withoutNamed } from "./sheet.js";
import { anyUnstored, find, home, isUnstored, keep, saveNew } from "./store.js";
import { tapped } from "./taps.js";
import { gameView, logScreen, summaryOf, unreadableSummaryOf } from "./view.js";

const CHANGED =
  "This game has just changed in another tab, so your tap was not recorded. Tap again if it is still needed.";
const UNENTERED = "What you have picked or typed on this screen is not on the sheet yet.";

// Each game's pad.js adds itself here, by the game's name, with these functions:
//
//   page(sheet, query)            the `template` for that address, with its `view`, `screen` and any further `links`
//   menu(sheet)                   the game's own choices in the menu: the query of each, by its label
//   correcting(sheet, line)       the query of the screen that changes a line of the log, if it can be changed
//   after(sheet, fields, about)   the query of the address that a recorded tap leads to
//   query(sheet), offered()       at a hand-over: the query that goes on from the table's screen, and its typed figures
//   asksAtRematch(sheet)          whether a rematch has a screen of its own
export const pads = {};

// The page that holds the pad; see `openPad`.
let host;
let sheet;
let shownId;

const queryOf = (url) => Object.fromEntries(new URL(url, location).searchParams);
const isPlayable = () => Boolean(pads[sheet?.game]);

function pageFor(query) {
  if (sheet?.unreadable) return { template: "pad/erase.html", screen: unreadableSummaryOf(sheet) };
  if (!sheet && !query.sheet && !host.sheetId) return host.otherwise();
  if (!isPlayable()) return { template: "pad/missing.html" };
  if (query.view === "erase") return { template: "pad/erase.html", view: gameView(sheet), screen: summaryOf(sheet) };
  if (query.view === "set-up") return changeSetupPage(sheet);
  if (query.view === "seats" && !sheet.ending) return seatsPage(sheet);
  if (query.view === "log") {
    return { template: "table/shared/log.html", view: gameView(sheet), screen: logScreen(sheet, correctionAddress) };
  }
  return pads[sheet.game].page(sheet, query);
}

function correctionAddress(line) {
  const query = pads[sheet.game].correcting(sheet, line);
  return query ? address(sheet, query) : null;
}

// Returns the `pad` of templates/pad/frame.html.
function padContext() {
  if (!isPlayable()) return { tag: "" };
  const menu = Object.entries(pads[sheet.game].menu(sheet)).map(([label, query]) => [label, address(sheet, query)]);
  const unconfirmed = sheet.from ? groupBySentence(namedTaps(sheet)).map(([text]) => text) : [];
  // A rematch that began on a table's page has a way back to the sheet that is still to be saved.
  const earlier = host.sheetId && host.sheetId !== sheet.id && find(host.sheetId);
  return {
    tag: lastKey(sheet) ?? sheet.id,
    menu: Object.fromEntries(menu),
    from_table: Boolean(sheet.from),
    unconfirmed: unconfirmed.join(" "),
    unsaved: earlier?.from ? address(earlier) : null,
    unstored: isUnstored(sheet),
  };
}

// Shows the screen at that address. `updateHistory` records the address, and `keepPanel` leaves an open panel open.
function go(url, updateHistory, keepPanel = false) {
  const { href } = new URL(url, location);
  const query = queryOf(href);
  shownId = query.sheet ?? host.sheetId;
  sheet = find(shownId);
  const { template, view, screen, links } = pageFor(query);
  const allLinks = { home, ...(isPlayable() && linksOf(sheet)), ...links };
  const markup = render(template, { view, screen, links: allLinks, base: sheet?.id, pad: padContext() });
  show(parse(markup.outerHTML), href, keepPanel);
  if (sheet?.from || host.sheetId) watchServer();
  updateHistory(href);
  document.dispatchEvent(new Event("shown"));
}

const redraw = () => go(currentUrl(), replaceUrl, true);
const stateOf = (each) => String(each && (each.unreadable ?? [lastKey(each), each.from?.named]));
const changedElsewhere = () => stateOf(find(shownId)) !== stateOf(sheet);

// Stores a new sheet and opens it.
function begin(fresh, form) {
  writeDraft(draftKey(form), null);
  go(address(saveNew(fresh)), recordTap);
}

// Returns the query of the screen that follows a recorded tap. As at a table, two screens keep the players on them.
function queryAfter(next, fields, about) {
  if (fields.do.startsWith("up:")) return { view: "seats" };
  if (queryOf(currentUrl()).view === "log") return { view: "log" };
  return pads[sheet.game].after(next, fields, about);
}

function record(form, fields, about) {
  const next = tapped(sheet, fields);
  const url = address(sheet, queryAfter(next, fields, about));
  const kept = keep(withoutNamed(next, ({ told }) => told === about.told));
  writeDraft(draftKey(form), null);
  const draw = () => go(url, recordTap, true);
  const staysHere = new URL(url, location).href === currentUrl();
  if (!staysHere || !announcing(() => showOptimistically(page(), { fields, told: about.told }))) return draw();
  // As at a table, a gain shows at once. The whole screen is slower, and follows unless a later tap has drawn it.
  sheet = kept;
  afterFrame(() => sheet === kept && draw());
}

function act(form, fields, about) {
  if (fields.do === "start") return begin(host.started(fields), form);
  if (changedElsewhere()) {
    redraw();
    return tell(CHANGED);
  }
  switch (fields.do) {
    case "erase":
      return leaveFor(sheet.from ? tableOf(sheet) : home, sheet);
    case "save":
      if (hasDraft()) return ask(UNENTERED, { Cancel: null, "Save without it": () => saveToTable(sheet) });
      return saveToTable(sheet);
    case "noted":
      keep(withoutNamed(sheet, () => true));
      return redraw();
    case "rematch":
      if (pads[sheet.game].asksAtRematch?.(sheet)) return go(form.action, recordLink);
      return begin(rematch(sheet, fields), form);
    case "characters":
      return begin(rematch(sheet, fields), form);
    default:
      return record(form, fields, about);
  }
}

function explain({ message, field, anyway, instead }, form, fields, about) {
  if (field) return showFieldError(form.querySelector(`[name=${field}]`), message);
  if (!anyway) return tell(message);
  // The form may have been edited since the question was put, and is sent as it stands.
  const sending = (answer) => () =>
    form.reportValidity() && submit(form, { ...fields, ...Object.fromEntries(formFields(form)), ...answer }, about);
  const choices = { Cancel: null, [anyway]: sending({ force: "1" }) };
  if (instead) choices[instead] = sending({ instead: "1" });
  return ask(message, choices);
}

function submit(form, sent, about) {
  // As at a table, a form's address may name its round or line. A form with one button is known by its id.
  const inAddress = form.hasAttribute("action") ? queryOf(form.action) : {};
  const fields = { do: form.id, ...inAddress, ...sent };
  try {
    act(form, fields, about);
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    explain(refusal, form, fields, about);
  }
}

function exportSheet({ target }) {
  if (!target.closest("[data-export]")) return;
  target.closest(".panel")?.removeAttribute("open");
  saveFile(sheet.unreadable ? new File([sheet.unreadable], `${sheet.id}.txt`, { type: "text/plain" }) : asFile(sheet));
}

// Takes over the page. A table gives its `path`, and the `sheetId` to show when the address names none. The pad's own
// page gives the screen to show `otherwise`, and the sheet that is `started` from its form. `query` is for a hand-over.
export function openPad(holder, query) {
  host = holder;
  pad.path = host.path ?? pad.path;
  setController({ go, submit, owns: (link) => link.pathname === pad.path, takes: (form) => form.method === "post" });
  document.addEventListener("click", exportSheet);
  for (const name of ["storage", "pageshow"]) addEventListener(name, () => changedElsewhere() && redraw());
  addEventListener("beforeunload", (event) => anyUnstored() && event.preventDefault());
  if (query) go(address({ id: host.sheetId }, query), recordTap);
  else go(location.href, replaceUrl);
}

// The pad's screens that every game has, and the frame around each screen.
// A screen has its `name` (the page's classes), `title` and `main`. It may add a `subtitle`, a `back` address,
// `tools` in the place of Undo and the menu, and `drawn`, which is called once it is in the page.

import { html } from "../support/writing.js";
import { runs } from "../table/outbox.js";
import { address, dated, summary, told } from "./parts.js";
import { namedTaps } from "./sheet.js";
import { backArrow, gameMenu, letterhead, undoButton } from "./stencils.js";
import { home, isUnstored } from "./store.js";

const link = (href, label) => html`<a class="button" href="${href}">${label}</a>`;
const exportButton = html`<button type="button" data-export>Export</button>`;
const saveButton = html`<button id="to-table" name="do" value="save">Save to the table</button>`;

// A rematch that began on a table's page has a way back to the sheet that is still to be saved.
const toUnsaved = (unsaved) =>
  unsaved && html`<a class="button" id="to-table" href="${address(unsaved)}">Last game not saved</a>`;

function tools(sheet, own, unsaved) {
  const choices = [
    ...own.map(([query, label]) => link(address(sheet, query), label)),
    link(`${home}rules/${sheet.game}/?${new URLSearchParams({ back: address(sheet) })}`, "Rules"),
    link(address(sheet, { view: "print" }), "Print"),
    exportButton,
    link(address(sheet, { view: "erase" }), "Erase"),
  ];
  return html`
    <form method="post" id="history">${sheet.from ? saveButton : toUnsaved(unsaved)}${undoButton(!sheet.undoable && "disabled")}</form>
    ${gameMenu(home, html`<div class="choices two">${choices}</div>`)}`;
}

function fromTheTable(sheet, screen) {
  const missing = namedTaps(sheet);
  if (!missing.length)
    return (
      screen.name === "result" &&
      html`<p class="banner">This result is only on this phone until you save it to the table.</p>`
    );
  return html`
    <form method="post" class="banner offer" id="missing">
      <span>The table had not confirmed this, so add it if the sheet lacks it: ${told(
        sheet,
        runs(missing)
          .map(([text]) => text)
          .join(" "),
      )}</span>
      <button name="do" value="noted">OK</button>
    </form>`;
}

// `menu` has the game's own choices, each as its query and label.
export function framed(screen, sheet, menu, unsaved) {
  const back = screen.back && backArrow(screen.back, screen.back === home ? "Home" : "Back to the game");
  const warning =
    sheet &&
    isUnstored(sheet) &&
    html`
    <p class="banner off-paper">This browser is not storing the game. Leave this page open, and Export it to keep it. If its storage is full, erase some older games.</p>`;
  return html`
    <div id="page" class="${screen.name} on-pad" data-base="${sheet?.id}" data-revision="${sheet?.entries?.length}">
      <header class="bar">${back}
        <h1 id="title" tabindex="-1">${screen.title}${screen.subtitle && html` <small class="clip">${screen.subtitle}</small>`}</h1>
        ${screen.tools ?? tools(sheet, menu, unsaved)}
      </header>
      <main>${warning}${sheet?.from && fromTheTable(sheet, screen)}${screen.main}</main>
    </div>`;
}

export const lastLinks = (sheet, own) => html`
  <nav class="links" aria-label="More">
    ${own}${exportButton}<a href="${address(sheet, { view: "erase" })}">Erase</a><a href="${home}">Home</a>
  </nav>`;

// `paper` draws the whole game or, given its number, one round.
export function printout(sheet, asked, paper) {
  const numbers = sheet.rounds.map((_, at) => at + 1);
  const only = numbers.find((number) => number === Number(asked));
  const choice = (number) => html`
    <a href="${address(sheet, { view: "print", ...(number && { round: number }) })}" ${number === only && "aria-current=true"}
      >${number ? `Round ${number}` : "Whole game"}</a>`;
  return {
    name: "printout",
    title: "Printout",
    back: address(sheet),
    tools: html`<button type="button" class="main" data-print>Print</button>`,
    main: html`
      <nav class="chips" aria-label="What to print">${[undefined, ...(sheet.mode === "score" ? [] : numbers)].map(choice)}</nav>
      <article class="paper">${letterhead(`${sheet.title}${only ? `: round ${only}` : ""}`, dated(sheet))}${paper(sheet, only)}</article>`,
  };
}

const erasing = (sheet, words, other) => html`
  <div class="entry">${summary(sheet)}</div>
  <p>${words}</p>
  <form method="post" class="pair">${other}<button class="danger" name="do" value="erase">Erase for good</button></form>`;

// A Save or a Move may have landed with its answer lost, so the pad cannot say what the server has.
const AT_TABLE = "The table stays as it is. Whatever has not been saved to it will be gone.";
const ON_PHONE = "Unless it has been exported or moved to the server, it will be gone.";

export const erase = (sheet) => ({
  name: "guarded",
  title: "Erase this game?",
  back: address(sheet),
  tools: "",
  main: erasing(sheet, `${sheet.from ? AT_TABLE : ON_PHONE} This cannot be undone.`, link(address(sheet), "Keep it")),
});

const SET_ASIDE =
  "It is damaged, or comes from a newer version of the app. It stays here as it is, and Export saves its text.";

export const unreadable = (sheet) => ({
  name: "guarded",
  title: "Set aside",
  back: home,
  tools: "",
  main: erasing(sheet, SET_ASIDE, exportButton),
});

export const missing = {
  name: "prose",
  title: "Nothing grows here",
  back: home,
  tools: "",
  main: html`<p>This game is not on this phone. It may have been erased, or moved to the server.</p>${link(home, "Home")}`,
};

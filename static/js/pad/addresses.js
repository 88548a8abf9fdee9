// The addresses of the pad's screens.

import { home } from "./store.js";

// The path of the page that holds the pad: its own, or a table's.
export const pad = { path: location.pathname };

export const address = ({ id }, query = {}) => `${pad.path}?${new URLSearchParams({ sheet: id, ...query })}`;

export const tableOf = ({ from }) => `${home}games/${from.id}`;

// The `links` of a sheet's templates, as `game_links` in companion/web/table/pages.py gives a table's.
export function linksOf(sheet) {
  return {
    home,
    table: address(sheet),
    back: address(sheet),
    print: address(sheet, { view: "print" }),
    log: address(sheet, { view: "log" }),
    seats: address(sheet, { view: "seats" }),
    setup: address(sheet, { view: "set-up" }),
    erase: address(sheet, { view: "erase" }),
    rematch: address(sheet, { view: "rematch" }),
    rules: `${home}rules/${sheet.game}/?${new URLSearchParams({ back: address(sheet) })}`,
  };
}

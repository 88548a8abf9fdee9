// Moving a sheet to the server, as a game of its own. It goes the way that an imported file does.

import { tell } from "../support/notices.js";
import { asFile } from "./sheet.js";
import { erase, home } from "./store.js";

const TIMEOUT_MS = 8000;

async function pastGames(options) {
  const response = await fetch(`${home}past`, { ...options, signal: AbortSignal.timeout?.(TIMEOUT_MS) });
  return { url: response.url, page: new DOMParser().parseFromString(await response.text(), "text/html") };
}

// Gives the game's address. The sheet leaves the phone only once the server has shown the game.
export async function moveToServer(sheet) {
  try {
    const body = new FormData();
    body.set("csrf_token", (await pastGames()).page.querySelector("[name=csrf_token]").value);
    body.set("key", sheet.id);
    body.set("file", asFile(sheet));
    const { url, page } = await pastGames({ method: "POST", body });
    if (!page.querySelector("#page[data-version]"))
      return void tell(page.querySelector("#page [role=alert]").textContent);
    erase(sheet.id);
    return url;
  } catch {
    tell("The app cannot be reached just now. The game is still on this phone.");
  }
}

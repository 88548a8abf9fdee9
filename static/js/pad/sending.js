// Sends a sheet to the server, for "Move to the server" and "Save to the table".
// The server appends the sheet to its game or keeps both. Nothing is merged.

import { ask, tell } from "../support/notices.js";
import { request } from "../support/requests.js";
import { forTheServer, lastKey } from "./sheet.js";
import { erase, find, home } from "./store.js";

const UNREACHABLE = "The app cannot be reached just now. The game is safe on this phone.";

// Returns the server's JSON, which may hold an `error`, or null if there was no answer.
async function post(sheet, anyway) {
  const answer = await request(`${home}sheets`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ...forTheServer(sheet), anyway }),
    bodyAs: "json",
  });
  return answer && answer.body;
}

// Sends the sheet and erases it, or shows why it was refused. `onStored` is given the answer and the sheet just before
// the sheet is erased. `anyway` stores a game whose table has been erased.
export async function send(id, onStored, anyway = undefined) {
  let sheet = find(id);
  while (sheet) {
    const answer = await post(sheet, anyway);
    if (!answer) return tell(UNREACHABLE);
    if (answer.error?.code === "erased") {
      const choices = { "Not now": null, "Store it": () => send(id, onStored, true) };
      return ask(`${answer.error.text} Store the game from this sheet, with new links?`, choices);
    }
    if (answer.error) return tell(`${answer.error.text} The game is safe on this phone.`);
    // Another tab may have added to the sheet meanwhile, which is then sent again.
    sheet = find(id) ?? sheet;
    if (answer.last !== lastKey(sheet)) continue;
    onStored(answer, sheet);
    return erase(id);
  }
}

// Fetches the markup of a table's score pad while the server is still there.

// A pad sends taps, so it must not start unless the table's own modules have all loaded.
import "./table.js";
import { request } from "./connection.js";
import { base } from "./outbox.js";
import { page } from "./screen.js";

// Calls `prepare` with the markup, and again whenever the players change. A fetch that fails is tried again.
export function keepPadFetched(prepare) {
  let fetchedTag;

  async function fetchPad() {
    const { padTag } = page().dataset;
    if (!padTag || padTag === fetchedTag) return;
    fetchedTag = padTag;
    try {
      const response = await request(`${base}/pad`);
      if (!response.ok) return;
      prepare(await response.text());
      document.body.classList.add("has-pad");
    } catch {
      fetchedTag = null;
    }
  }

  for (const name of ["ready", "shown", "updated", "connection"]) document.addEventListener(name, fetchPad);
}

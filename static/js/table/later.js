// What a table seldom needs is fetched once its first tap works, while the server is still there.

import { request } from "./connection.js";
import { base } from "./outbox.js";
import { page } from "./screen.js";

// The tag of the pad that has been fetched. It changes with the players.
let fetched;

async function fetchPad() {
  const { padScript, padTag } = page().dataset;
  if (!padScript || padTag === fetched) return;
  fetched = padTag;
  try {
    const response = await request(`${base}/pad`);
    if (!response.ok) return;
    const [html, { prepare }] = await Promise.all([response.text(), import(padScript)]);
    prepare(html);
    document.body.classList.add("has-pad");
  } catch {
    fetched = null;
  }
}

addEventListener("load", () => {
  if ("watching" in document.documentElement.dataset) return;
  for (const name of ["./unsaved.js", "./export.js"]) import(name).catch(() => {});
  fetchPad();
  for (const name of ["shown", "updated", "connection"]) document.addEventListener(name, fetchPad);
});

// This page's connection to its server, with the browser's own network and clock.

import { request } from "../support/requests.js";
import { afterFrame } from "../support/touch.js";
import { Connection } from "./connection.js";
import { parse } from "./screen.js";

export const clock = {
  now: () => Date.now(),
  after: (ms, work) => setTimeout(work, ms),
  cancel: (timer) => clearTimeout(timer),
  sleep: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
  frame: afterFrame,
};

export const connection = new Connection({ request, clock });
export const isGone = () => connection.state === "gone";
// With no server and no service worker, as on plain http, a page that is left cannot be loaded again.
export const isStranded = () => isGone() && !navigator.serviceWorker?.controller;
// Once the server has been upgraded, its markup no longer suits this page's styles and scripts.
export const isOutdated = () =>
  connection.release !== null && connection.release !== document.documentElement.dataset.release;

// Returns a parsed page, or null if there was no answer.
// After a tap, `number` and `etag` are those of its entry in the log.
export async function load(url, options) {
  const answer = await connection.request(url, options);
  const parsed = answer && parse(answer.body);
  if (!parsed?.root) return null;
  const { ok, status, headers } = answer.response;
  const address = new URL(headers.get("Content-Location") ?? answer.response.url, location).href;
  return {
    ...parsed,
    ok,
    status,
    url: address,
    number: Number(headers.get("Entry-Number")),
    etag: headers.get("Entry-Tag") ?? "",
  };
}

export const post = ({ url, fields }) =>
  load(url, { method: "POST", body: new URLSearchParams(fields), headers: { Prefer: "return=representation" } });

addEventListener("beforeunload", (event) => isStranded() && event.preventDefault());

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
export const gone = () => connection.state === "gone";
// On plain http, a page that is left cannot be had again.
export const stranded = () => gone() && !navigator.serviceWorker?.controller;
// The server has been upgraded, so its markup no longer suits this page's styles and scripts.
export const outdated = () => ![null, document.documentElement.dataset.release].includes(connection.release);

// Gives a page, or null if there was no answer. After a tap, `number` and `etag` are those of its entry in the log.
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

addEventListener("beforeunload", (event) => stranded() && event.preventDefault());

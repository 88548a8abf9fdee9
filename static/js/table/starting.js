// A form[data-replaces] gives its place in the browser's history to the page that it leads to.
// So Back never finds it filled in and ready to be sent again, and a refusal leaves nothing to resubmit.

import "../support/capable.js";
import { keyOf, store } from "../support/drafts.js";
import { tell } from "../support/notices.js";
import { parse, show } from "./screen.js";

// A sleeping laptop never answers.
const TIMEOUT_MS = 8000;

let sending = false;

// A form in two steps has two places in the history, and gives up both.
export async function leaveSecondStep() {
  if (!history.state?.secondStep) return;
  // Forward still leads to this place, and must find the form empty.
  history.replaceState(null, "", location.pathname);
  await new Promise((resolve) => {
    addEventListener("popstate", resolve, { once: true });
    history.back();
  });
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!("replaces" in form.dataset) || event.defaultPrevented) return;
  event.preventDefault();
  if (sending) return;
  sending = true;
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.set(submitter.name, submitter.value);
  submitter?.setAttribute("aria-disabled", "true");
  try {
    const response = await fetch(form.action, { method: "POST", body, signal: AbortSignal.timeout?.(TIMEOUT_MS) });
    if (response.redirected) {
      store(keyOf(form), null);
      await leaveSecondStep();
      return location.replace(response.url);
    }
    show(parse(await response.text()), response.url);
    document.dispatchEvent(new CustomEvent("shown", { detail: { refused: keyOf(form) } }));
  } catch {
    tell("The app cannot be reached just now. What you entered is kept, so try again in a moment.");
  }
  submitter?.removeAttribute("aria-disabled");
  sending = false;
});

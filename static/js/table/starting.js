// Sends a form[data-replaces], and puts the page that it leads to in the form's place in the browser's history.
// So Back never finds the form filled in and ready to be sent again, and a refusal leaves nothing to resubmit.

import "../support/capable.js";
import { draftKey, writeDraft } from "../support/drafts.js";
import { tell } from "../support/notices.js";
import { formFields, request } from "../support/requests.js";
import { parse, show } from "./screen.js";

const UNREACHABLE = "The app cannot be reached just now. What you entered is kept, so try again in a moment.";

let sending = false;

// A form in two steps has two entries in the history. This goes back to the first, so that both are replaced.
export async function leaveSecondStep() {
  if (!history.state?.secondStep) return;
  // Forward still leads to this entry, and must find the form empty.
  history.replaceState(null, "", location.pathname);
  await new Promise((resolve) => {
    addEventListener("popstate", resolve, { once: true });
    history.back();
  });
}

// Shows the page on which the server refused the form, or says that no page came.
function showRefusal(form, answer) {
  const refusal = answer && parse(answer.body);
  if (!refusal?.root) return tell(UNREACHABLE);
  show(refusal, answer.response.url);
  document.dispatchEvent(new CustomEvent("shown", { detail: { refused: draftKey(form) } }));
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!("replaces" in form.dataset) || event.defaultPrevented) return;
  event.preventDefault();
  if (sending) return;
  sending = true;
  submitter?.setAttribute("aria-disabled", "true");
  const answer = await request(form.action, { method: "POST", body: formFields(form, submitter) });
  if (answer?.response.redirected) {
    writeDraft(draftKey(form), null);
    await leaveSecondStep();
    location.replace(answer.response.url);
    return;
  }
  submitter?.removeAttribute("aria-disabled");
  sending = false;
  showRefusal(form, answer);
});

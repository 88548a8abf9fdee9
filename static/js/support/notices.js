// The notice at the top of a page: dismissing it, and bringing the field that it is about into view.

const notice = () => document.getElementById("notice");

function reveal() {
  const link = notice()?.querySelector("[data-reveal]");
  const message = link && document.getElementById(link.hash.slice(1));
  if (!message) return;
  message.closest("details")?.setAttribute("open", "");
  document.querySelector(`[aria-describedby="${message.id}"]`)?.focus({ preventScroll: true });
  message.scrollIntoView({ block: "center" });
}

// For what only this phone knows.
export function tell(text) {
  const made = Object.assign(document.createElement("div"), { id: "notice", className: "notice brief", tabIndex: -1 });
  made.setAttribute("role", "alert");
  made.innerHTML = '<p></p><button type="button" data-dismiss>OK</button>';
  made.firstChild.textContent = text;
  notice()?.remove();
  document.querySelector("main").prepend(made);
  made.focus();
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-dismiss], [data-reveal]");
  if (!control) return;
  event.preventDefault();
  if ("reveal" in control.dataset) return reveal();
  notice().remove();
  document.querySelector("h1").focus({ preventScroll: true });
});

document.addEventListener("shown", reveal);
reveal();

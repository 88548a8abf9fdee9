// Every page's scripts import this first. On an older browser it stops them all, and the plain forms are left to work.
// Its own syntax stays old, so that such a browser can run it.

// Safari 15.0 to 15.3 has SubmitEvent.submitter, but leaves it null for a button.
function namesTheSubmitter() {
  const form = document.head.appendChild(document.createElement("form"));
  const button = form.appendChild(document.createElement("button"));
  let submitter;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submitter = event.submitter;
  });
  button.click();
  form.remove();
  return submitter === button;
}

// Share needs <dialog>, which came with Safari 15.4.
if (!(window.HTMLDialogElement && CSS.supports("selector(:is(a, b))") && namesTheSubmitter())) {
  document.documentElement.classList.add("too-old");
  throw new Error("This browser is too old for the app's scripts, so its pages work as plain forms.");
}

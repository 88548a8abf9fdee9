// Saves a file.
// An iPhone's home-screen app shows a download in a preview with no way back, so it shares the file instead.

import { tell } from "../support/notices.js";
import { request } from "../support/requests.js";
import { elements, html } from "../support/writing.js";

const IN_SAFARI = "Copy the playing link from Add a phone, open it in Safari, and export there.";

// `file` may be a promise. `advice` is shown if sharing fails.
async function share(file, advice = "") {
  try {
    await navigator.share({ files: [await file] });
  } catch ({ name }) {
    if (name !== "AbortError") tell(`The file cannot be saved from the home screen. ${advice}`);
  }
}

async function download(url) {
  // A backup of many games may take a long time.
  const answer = await request(url, { bodyAs: "blob", timeoutMs: null });
  if (!answer) throw new Error("The app did not answer.");
  const { response, body } = answer;
  const [, name] = response.headers.get("Content-Disposition").match(/filename="?([^";]+)/);
  const [type] = response.headers.get("Content-Type").split(";");
  return new File([body], name, { type });
}

export function saveFile(file) {
  if (navigator.standalone) return share(file);
  const [link] = elements(html`<a href="${URL.createObjectURL(file)}" download="${file.name}"></a>`);
  // A link works only once it belongs to the page's own document.
  document.adoptNode(link).click();
}

document.addEventListener("click", (event) => {
  const link = navigator.standalone && event.target.closest("main a[download], .panel-body a[download]");
  if (!link) return;
  event.preventDefault();
  link.closest(".panel")?.removeAttribute("open");
  share(download(link.href), link.dataset.inSafari ?? IN_SAFARI);
});

// An iPhone's home-screen app shows a download in a preview with no way back, so there the file is shared instead.

import { tell } from "../support/notices.js";

async function share(url) {
  const response = await fetch(url);
  const [, name] = response.headers.get("Content-Disposition").match(/filename="?([^";]+)/);
  const [type] = response.headers.get("Content-Type").split(";");
  await navigator.share({ files: [new File([await response.blob()], name, { type })] });
}

document.addEventListener("click", (event) => {
  const link = navigator.standalone && event.target.closest("a[download]");
  if (!link) return;
  event.preventDefault();
  link.closest(".sheet")?.removeAttribute("open");
  share(link.href).catch(({ name }) => {
    if (name === "AbortError") return;
    const way = link.dataset.inSafari ?? "Copy the playing link from Add a phone, open it in Safari, and export there.";
    tell(`The file cannot be saved from the home screen. ${way}`);
  });
});

// Share: the page's [data-pictured] parts, sent as one picture. The picture holds no link.
// The browser lays copies of them out off the screen, and this module traces their boxes, words and drawings into an SVG.

import { tell } from "./notices.js";

const WIDTH = 1080;
// An SVG image cannot use the page's style sheet, so each element takes these along as attributes.
const STYLES = [
  ...["display", "overflow", "opacity", "fill", "fill-opacity", "stroke", "stroke-width", "stroke-linecap", "stroke-linejoin"],
  ...["paint-order", "font-family", "font-size", "font-weight", "text-anchor"],
];

const html = (tag, properties) => Object.assign(document.createElement(tag), properties);

function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function styled(copy, original) {
  const style = getComputedStyle(original);
  for (const name of STYLES) copy.setAttribute(name, style.getPropertyValue(name));
  return copy;
}

function drawing(original, { x, y, width, height }) {
  const copy = original.cloneNode(true);
  const copies = [copy, ...copy.querySelectorAll("*")];
  [original, ...original.querySelectorAll("*")].forEach((part, at) => styled(copies[at], part));
  for (const use of copy.querySelectorAll("use")) use.setAttribute("href", use.getAttribute("href").replace(/.*#/, "#"));
  for (const [name, value] of Object.entries({ x, y, width, height })) copy.setAttribute(name, value);
  return copy;
}

// SVG does not wrap text, so a text node is traced as one element for each line that the browser gave it.
function* lines(node) {
  const { color, fontFamily, fontSize, fontWeight } = getComputedStyle(node.parentElement);
  const font = { fill: color, "font-family": fontFamily, "font-size": fontSize, "font-weight": fontWeight };
  const range = new Range();
  const between = (from, to) => (range.setStart(node, from), range.setEnd(node, to), range);
  const wraps = (from, to) => [...between(from, to).getClientRects()].some(({ top }, _, [first]) => top >= first.top + first.height / 2);
  for (let from = node.data.search(/\S/), to; from >= 0 && from < node.length; from = to) {
    for (to = from + 1; to < node.length && !wraps(from, to + 1); ) to++;
    const text = node.data.slice(from, to).trimEnd();
    const box = between(from, from + text.length).getBoundingClientRect();
    yield svg("text", { ...font, x: box.x + box.width / 2, y: box.y + box.height / 2, "text-anchor": "middle", "dominant-baseline": "central" }, text);
  }
}

function* traced(node) {
  if (node instanceof Text) return yield* lines(node);
  const { x, y, width, height } = node.getBoundingClientRect();
  if (!width || node.matches(".unseen")) return;
  if (node instanceof SVGElement) return yield drawing(node, { x, y, width, height });
  const { backgroundColor, borderTopLeftRadius } = getComputedStyle(node);
  yield svg("rect", { x, y, width, height, fill: backgroundColor, rx: borderTopLeftRadius });
  for (const child of node.childNodes) yield* traced(child);
}

async function picture(title) {
  const parts = [...document.querySelectorAll("[data-pictured]")].map((part) => part.cloneNode(true));
  const file = await fetch(document.querySelector("[data-pictured] use").getAttribute("href"));
  const pictures = new DOMParser().parseFromString(await file.text(), "image/svg+xml").documentElement;
  const postcard = html("div", { className: "postcard" });
  postcard.append(html("h1", { textContent: title }), ...parts);
  document.body.append(postcard);
  const { x, y, width, height } = postcard.getBoundingClientRect();
  const size = { width: WIDTH, height: Math.floor((WIDTH * height) / width) };
  const whole = svg("svg", { ...size, viewBox: [x, y, width, height].join(" ") }, svg("defs", {}, ...pictures.children), ...traced(postcard));
  postcard.remove();
  const image = html("img", { src: URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(whole)], { type: "image/svg+xml" })) });
  await image.decode();
  const canvas = html("canvas", size);
  canvas.getContext("2d").drawImage(image, 0, 0);
  URL.revokeObjectURL(image.src);
  return new File([await new Promise((resolve) => canvas.toBlob(resolve))], `${title}.png`, { type: "image/png" });
}

function showForSaving(file, title) {
  const address = URL.createObjectURL(file);
  const dialog = html("dialog", { className: "saving", ariaLabel: "The picture" });
  const buttons = html("div", { className: "pair" });
  buttons.append(
    html("button", { textContent: "Close", onclick: () => dialog.close() }),
    html("a", { className: "button main", textContent: "Save the picture", href: address, download: file.name }),
  );
  dialog.append(html("img", { src: address, alt: title }), buttons);
  dialog.onclose = () => (dialog.remove(), URL.revokeObjectURL(address));
  addEventListener("popstate", () => dialog.close(), { once: true });
  document.body.append(dialog);
  dialog.showModal();
}

document.addEventListener("click", async ({ target }) => {
  const title = target.closest("[data-share]")?.dataset.share;
  if (!title) return;
  const file = await picture(title).catch(() => tell("The picture could not be made. A screenshot will do as well."));
  if (!file) return;
  // Plain http has no share sheet. An AbortError means that the player closed it.
  if (!navigator.canShare?.({ files: [file] })) showForSaving(file, title);
  else navigator.share({ files: [file] }).catch(({ name }) => name === "AbortError" || showForSaving(file, title));
});

// The Share button sends the page's [data-pictured] parts as one picture, which holds no link.
// The browser lays out copies of the parts off the screen. This module traces them into an SVG, and then a PNG.

import { tell } from "./notices.js";
import { elements, html } from "./writing.js";

const WIDTH = 1080;
// An SVG image cannot use the page's stylesheet, so these styles are copied to each element as attributes.
const STYLES = [
  "display",
  "overflow",
  "opacity",
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-linecap",
  "stroke-linejoin",
  "paint-order",
  "font-family",
  "font-size",
  "font-weight",
  "text-anchor",
];

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

function copyStyles(original, copy) {
  const style = getComputedStyle(original);
  for (const name of STYLES) copy.setAttribute(name, style.getPropertyValue(name));
}

function traceDrawing(original, box) {
  const copy = original.cloneNode(true);
  const originals = [original, ...original.querySelectorAll("*")];
  const copies = [copy, ...copy.querySelectorAll("*")];
  originals.forEach((part, at) => copyStyles(part, copies[at]));
  // The picture has its own copy of the sprites.
  for (const use of copy.querySelectorAll("use"))
    use.setAttribute("href", use.getAttribute("href").replace(/.*#/, "#"));
  setAttributes(copy, box);
  return copy;
}

// SVG does not wrap text, so a text node is traced as one element for each line that the browser gave it.
function* traceText(node) {
  const { color, fontFamily, fontSize, fontWeight } = getComputedStyle(node.parentElement);
  const font = { fill: color, "font-family": fontFamily, "font-size": fontSize, "font-weight": fontWeight };
  const range = new Range();

  function between(from, to) {
    range.setStart(node, from);
    range.setEnd(node, to);
    return range;
  }

  function wraps(from, to) {
    const boxes = [...between(from, to).getClientRects()];
    return boxes.some(({ top }) => top >= boxes[0].top + boxes[0].height / 2);
  }

  let from = node.data.search(/\S/);
  while (from >= 0 && from < node.length) {
    let to = from + 1;
    while (to < node.length && !wraps(from, to + 1)) to++;
    const text = node.data.slice(from, to).trimEnd();
    const box = between(from, from + text.length).getBoundingClientRect();
    const centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    yield svg("text", { ...font, ...centre, "text-anchor": "middle", "dominant-baseline": "central" }, text);
    from = to;
  }
}

// Yields the SVG elements that draw a node and everything in it.
function* trace(node) {
  if (node instanceof Text) {
    yield* traceText(node);
    return;
  }
  const { x, y, width, height } = node.getBoundingClientRect();
  if (!width || node.matches(".unseen")) return;
  if (node instanceof SVGElement) {
    yield traceDrawing(node, { x, y, width, height });
    return;
  }
  const { backgroundColor, borderTopLeftRadius } = getComputedStyle(node);
  yield svg("rect", { x, y, width, height, fill: backgroundColor, rx: borderTopLeftRadius });
  for (const child of node.childNodes) yield* trace(child);
}

// The sprites are a static file, which a host other than the app may serve. So this does not use `request`.
async function loadSprites() {
  const response = await fetch(document.querySelector("[data-pictured] use").getAttribute("href"));
  const file = new DOMParser().parseFromString(await response.text(), "image/svg+xml");
  return [...file.documentElement.children];
}

async function toPng(drawing, { width, height }) {
  const source = new Blob([new XMLSerializer().serializeToString(drawing)], { type: "image/svg+xml" });
  const image = new Image();
  image.src = URL.createObjectURL(source);
  await image.decode();
  const [canvas] = elements(html`<canvas width="${width}" height="${height}"></canvas>`);
  document.adoptNode(canvas);
  canvas.getContext("2d").drawImage(image, 0, 0);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

async function makePicture(title) {
  const parts = [...document.querySelectorAll("[data-pictured]")].map((part) => part.cloneNode(true));
  const sprites = await loadSprites();
  const [postcard] = elements(html`<div class="postcard"><h1>${title}</h1></div>`);
  document.body.append(postcard);
  postcard.append(...parts);
  const { x, y, width, height } = postcard.getBoundingClientRect();
  const size = { width: WIDTH, height: Math.floor((WIDTH * height) / width) };
  const viewBox = [x, y, width, height].join(" ");
  const drawing = svg("svg", { ...size, viewBox }, svg("defs", {}, ...sprites), ...trace(postcard));
  postcard.remove();
  return new File([await toPng(drawing, size)], `${title}.png`, { type: "image/png" });
}

function showForSaving(file, title) {
  const address = URL.createObjectURL(file);
  const save = html`<a class="button main" href="${address}" download="${file.name}">Save the picture</a>`;
  const buttons = html`<div class="pair"><button>Close</button>${save}</div>`;
  const [dialog] = elements(
    html`<dialog class="saving" aria-label="The picture"><img src="${address}" alt="${title}">${buttons}</dialog>`,
  );
  dialog.querySelector("button").addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => {
    dialog.remove();
    URL.revokeObjectURL(address);
  });
  addEventListener("popstate", () => dialog.close(), { once: true });
  document.body.append(dialog);
  dialog.showModal();
}

async function share(file, title) {
  // The Web Share API is absent on plain http.
  if (!navigator.canShare?.({ files: [file] })) return showForSaving(file, title);
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    // An AbortError means that the player cancelled.
    if (error.name !== "AbortError") showForSaving(file, title);
  }
}

document.addEventListener("click", async ({ target }) => {
  const title = target.closest("[data-share]")?.dataset.share;
  if (!title) return;
  const file = await makePicture(title).catch(() => null);
  if (file) share(file, title);
  else tell("The picture could not be made. A screenshot will do as well.");
});

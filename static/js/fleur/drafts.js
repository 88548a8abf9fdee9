// Typed tallies survive a reload, Back, or a look at another screen.

const fields = () => [...document.querySelectorAll("form[id] .tally-fields input")];
const keyOf = (field) => `draft:${document.getElementById("page").dataset.base?.split("/").pop()}:${field.form.id}:${field.name}`;

function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // Storage may be blocked; the forms work without it.
  }
}

function restore(storage) {
  for (const field of fields()) {
    const [typedOver, typed] = JSON.parse(storage.getItem(keyOf(field))) ?? [];
    // Once the game has moved that tally on, the draft is out of date.
    if (typedOver !== field.defaultValue) continue;
    field.value = typed;
    field.form.dataset.dirty = "";
    field.closest("details")?.setAttribute("open", "");
  }
}

document.addEventListener("input", ({ target }) => {
  if (!fields().includes(target)) return;
  withStorage((storage) => storage.setItem(keyOf(target), JSON.stringify([target.defaultValue, target.value])));
});

document.addEventListener("submit", ({ target }) => {
  const sent = fields().filter((field) => field.form === target);
  withStorage((storage) => sent.forEach((field) => storage.removeItem(keyOf(field))));
});

document.addEventListener("shown", () => withStorage(restore));
withStorage(restore);

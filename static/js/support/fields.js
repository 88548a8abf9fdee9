// Eases typing in any form: a figure is replaced as it is typed over, and Enter goes on to the next field.

const TYPED = "input:is([type=text], [type=number])";

const inView = (element) => element.offsetParent && !element.closest("details:not([open])");

// A tap on a field that has the focus already would put the caret after its figure.
for (const name of ["focusin", "click"]) {
  document.addEventListener(name, ({ target }) => target.matches("input[type=number]") && target.select());
}

// After the last of several fields comes the form's main button. A lone field still sends its form.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key !== "Enter" || event.isComposing) return;
  // A held key would play everyone's turn, or run through a form and send it.
  if (event.repeat) return event.preventDefault();
  if (!target.matches("input") || !target.form) return;
  const controls = [...target.form.elements].filter(inView);
  if (controls.filter((each) => each.matches(TYPED)).length < 2) return;
  event.preventDefault();
  const later = controls.slice(controls.indexOf(target) + 1);
  const next = later.find((each) => each.matches(TYPED)) ?? later.find((each) => each.matches(".main"));
  next?.focus();
});

// Empties a seat of the set-up. If that player was to start, the first who remains does.
document.addEventListener("click", ({ target }) => {
  const seat = target.closest("[data-unseat]")?.closest(".seat");
  if (!seat) return;
  const changed = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));
  const name = seat.querySelector(TYPED);
  name.value = "";
  changed(name);
  seat.classList.add("spare");
  const seated = [...name.form.querySelectorAll(".seat")].find((each) => each.querySelector(TYPED).value);
  const starter = seat.querySelector("[name=first]:checked") && seated?.querySelector("[name=first]");
  if (!starter) return;
  starter.checked = true;
  changed(starter);
});

// Why the pad does not record a tap.

// `anyway` labels the button that overrules it, if the players may. That sends `force`.
// `instead` labels a button that records what is more likely meant. That sends `instead`.
export class Refusal extends Error {
  constructor(message, anyway = "", instead = "") {
    super(message);
    Object.assign(this, { anyway, instead });
  }
}

// A refusal that is shown beside the field of that name.
export class FieldError extends Refusal {
  constructor(field, message) {
    super(message);
    this.field = field;
  }
}

// Puts these sentences to the players as one question, unless there are none or the tap has overruled them.
export function askUnlessForced(fields, questions) {
  if (questions.length && !fields.force) throw new Refusal(questions.join(" "), "Record anyway");
}

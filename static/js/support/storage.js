// Wraps localStorage and sessionStorage, which may be blocked, full or damaged. Nothing here throws.

// Returns the result of `work`, or `fallback` if it throws.
export function attempt(work, fallback) {
  try {
    return work();
  } catch {
    return fallback;
  }
}

export class SafeStorage {
  #open;

  // `open` returns the browser's storage. It is a function because merely naming a blocked storage throws.
  constructor(open) {
    this.#open = open;
  }

  names() {
    return attempt(() => Object.keys(this.#open()), []);
  }

  // Returns the stored text, or null.
  readText(name) {
    return attempt(() => this.#open().getItem(name), null);
  }

  // Returns the stored JSON value, null if there is none, or `ifUnreadable` if the storage is blocked or damaged.
  read(name, ifUnreadable = null) {
    return attempt(() => JSON.parse(this.#open().getItem(name)), ifUnreadable);
  }

  // This and the next two methods return whether the browser made the change.
  writeText(name, text) {
    return this.#change((storage) => storage.setItem(name, text));
  }

  write(name, value) {
    return this.writeText(name, JSON.stringify(value));
  }

  remove(name) {
    return this.#change((storage) => storage.removeItem(name));
  }

  #change(edit) {
    try {
      edit(this.#open());
      return true;
    } catch {
      return false;
    }
  }
}

export const local = new SafeStorage(() => localStorage);
export const session = new SafeStorage(() => sessionStorage);

// Tracks whether the server is there. Every request of a table goes through it.

const SLOW_MS = 500;
// This is long enough to ride out a brief drop of the Wi-Fi.
const GONE_MS = 4000;

export class Connection {
  // "up", "slow" or "gone".
  state = "up";
  // The release that last answered.
  release = null;
  // This is called with the state before each change.
  onChange = () => {};
  #underWay = 0;
  #timers = [];
  #send;

  // `request` is the function of that name in support/requests.js.
  constructor({ request, clock }) {
    this.#send = request;
    this.clock = clock;
  }

  // Makes a request and notes whether it was answered. Returns the answer, or null.
  async request(url, options) {
    if (!this.#timers.length) this.#startTimers();
    this.#underWay++;
    const answer = await this.#send(url, options);
    this.#underWay--;
    // A status above 500 means that the app cannot reach its database, which counts as no answer.
    if (!answer || answer.response.status > 500) {
      this.#degradeTo("slow");
      return null;
    }
    for (const timer of this.#timers.splice(0)) this.clock.cancel(timer);
    if (this.#underWay) this.#startTimers();
    this.release = answer.release;
    this.#setState("up");
    return answer;
  }

  #startTimers() {
    this.#timers = [
      this.clock.after(SLOW_MS, () => this.#degradeTo("slow")),
      this.clock.after(GONE_MS, () => this.#degradeTo("gone")),
    ];
  }

  #degradeTo(state) {
    if (!this.#timers.length) this.#startTimers();
    if (this.state !== "gone") this.#setState(state);
  }

  #setState(state) {
    const before = this.state;
    this.state = state;
    if (state !== before) this.onChange(before);
  }
}

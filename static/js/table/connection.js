// Says whether the server is there. Every request of a table goes through it.

const SLOW_MS = 500;
// Long enough to pass over a stumble of the Wi-Fi. A sleeping laptop refuses nothing; it just never answers.
const GONE_MS = 4000;

export class Connection {
  // "up", "slow" or "gone".
  state = "up";
  // The release that last answered.
  release = null;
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
    if (!this.#timers.length) this.#count();
    this.#underWay++;
    const answer = await this.#send(url, options);
    this.#underWay--;
    // A status above 500 means that the app cannot reach its database, which counts as no answer.
    if (!answer || answer.response.status > 500) {
      this.#worsen("slow");
      return null;
    }
    for (const timer of this.#timers.splice(0)) this.clock.cancel(timer);
    if (this.#underWay) this.#count();
    this.release = answer.release;
    this.#become("up");
    return answer;
  }

  #count() {
    this.#timers = [
      this.clock.after(SLOW_MS, () => this.#worsen("slow")),
      this.clock.after(GONE_MS, () => this.#worsen("gone")),
    ];
  }

  #worsen(state) {
    if (!this.#timers.length) this.#count();
    if (this.state !== "gone") this.#become(state);
  }

  #become(state) {
    const before = this.state;
    this.state = state;
    if (state !== before) this.onChange(before);
  }
}

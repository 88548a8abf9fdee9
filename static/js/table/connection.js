// Says whether the server is there. Every request of a table goes through it.

const SLOW_MS = 500;
// Long enough to pass over a stumble of the Wi-Fi. A sleeping laptop refuses nothing; it just never answers.
const GONE_MS = 4000;
const TIMEOUT_MS = 8000;

export class Connection {
  // "up", "slow" or "gone".
  state = "up";
  // The release that last answered.
  release = null;
  onChange = () => {};
  #underWay = 0;
  #timers = [];

  constructor({ fetch, clock }) {
    Object.assign(this, { fetch, clock });
  }

  // Gives the response and its `text`, or null if there was no answer.
  // A proxy's page is no answer, since it does not name a release. Nor is the app's own, while its database is away.
  async request(url, options) {
    if (!this.#timers.length) this.#count();
    this.#underWay++;
    const answer = await this.#fetched(url, options).catch(() => null);
    this.#underWay--;
    const release = answer?.response.headers.get("Companion-Release");
    if (!release || answer.response.status > 500) return this.#worsen("slow") ?? null;
    for (const timer of this.#timers.splice(0)) this.clock.cancel(timer);
    if (this.#underWay) this.#count();
    this.release = release;
    this.#become("up");
    return answer;
  }

  async #fetched(url, options) {
    const response = await this.fetch(url, { ...options, signal: AbortSignal.timeout?.(TIMEOUT_MS) });
    return { response, text: await response.text() };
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

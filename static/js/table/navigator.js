// Fetches the page for a link, or for Back. It waits for the taps before it, or the page would lack them.

const RETRY_MS = 1500;

export class Navigator {
  // The visit under way, with its `url` and the `updateHistory` to call on arrival, or null.
  visit = null;

  // `sent` returns a promise that resolves once the queued taps are sent. `load` returns a page, or null.
  constructor({ load, sent, clock, onArrived }) {
    Object.assign(this, { load, sent, clock, onArrived });
  }

  cancel() {
    this.visit = null;
  }

  // Keeps trying until the page arrives, or until the visit is cancelled or replaced.
  async go(url, updateHistory) {
    const visit = { url, updateHistory };
    this.visit = visit;
    while (this.visit === visit) {
      await this.sent();
      if (this.visit !== visit) return;
      const answer = await this.load(url);
      if (this.visit !== visit) return;
      if (answer) {
        this.visit = null;
        this.onArrived(answer, updateHistory);
        return;
      }
      await this.clock.sleep(RETRY_MS);
    }
  }
}

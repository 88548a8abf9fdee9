// Follows links, and Back. A link waits for the taps before it, or its page would lack them.

const RETRY_MS = 1500;

export class Navigator {
  // The `url` being fetched and `how` it goes into the history, or null.
  visit = null;

  constructor({ load, sent, clock, onArrived }) {
    Object.assign(this, { load, sent, clock, onArrived });
  }

  cancel() {
    this.visit = null;
  }

  async go(url, how) {
    const mine = (this.visit = { url, how });
    while (this.visit === mine) {
      await this.sent();
      const answer = this.visit === mine && (await this.load(url));
      if (this.visit !== mine) return;
      if (answer) return (this.cancel(), this.onArrived(answer, how));
      await this.clock.sleep(RETRY_MS);
    }
  }
}

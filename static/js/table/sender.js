// Sends the outbox in order, each tap until it is answered.

const RETRY_MS = 1500;
// After this long, whoever tapped may have looked away.
const WATCHED_MS = 2000;

export class Sender {
  // "idle", "sending" or "retrying".
  state = "idle";
  // Settles once the queue is empty.
  finished = Promise.resolve();
  #cancelled = false;

  // `post` gives an answer, or null. `onRefused` must take the tap out of the queue, and is told whether the answer is late.
  constructor({ outbox, post, clock, onAccepted, onRefused }) {
    Object.assign(this, { outbox, post, clock, onAccepted, onRefused });
  }

  // Called when the score pad takes over. The queue may then be out of date, if the pad took it in another tab.
  cancel() {
    this.#cancelled = true;
  }

  flush() {
    if (this.state !== "idle" || !this.outbox.queued().length) return;
    this.state = "sending";
    this.finished = this.#drain().finally(() => (this.state = "idle"));
  }

  async #drain() {
    // Starting a request is slow enough to hold up the frame that shows the tap.
    await this.clock.frame();
    for (let tap; !this.#cancelled && (tap = this.outbox.queued()[0]);) {
      const answer = await this.post(tap);
      // Another tab may have sent it meanwhile, or the score pad may have taken it over.
      if (this.#cancelled || this.outbox.queued()[0]?.key !== tap.key) continue;
      const late = this.state === "retrying" || !(this.clock.now() - tap.at < WATCHED_MS);
      this.state = answer ? "sending" : "retrying";
      if (!answer) await this.clock.sleep(RETRY_MS);
      else if (!answer.ok) await this.onRefused(tap, answer, late);
      else {
        this.outbox.landed(tap, answer);
        this.onAccepted(tap, answer);
      }
    }
  }
}

// Sends the outbox in order, each tap until it is answered.

const RETRY_MS = 1500;
// An answer is late after this long, as the player may have looked away.
const LATE_MS = 2000;

export class Sender {
  // "idle", "sending" or "retrying".
  state = "idle";
  // This promise resolves once the queue is empty.
  finished = Promise.resolve();
  #cancelled = false;

  // `post` returns an answer, or null.
  // `onRefused` must take the tap out of the queue, and is told whether the answer is late.
  constructor({ outbox, post, clock, onAccepted, onRefused }) {
    Object.assign(this, { outbox, post, clock, onAccepted, onRefused });
  }

  // Stops for good, when the score pad takes over. The queue may be out of date then, if another tab's pad took it.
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
    while (!this.#cancelled && this.outbox.queued().length) {
      const [tap] = this.outbox.queued();
      const answer = await this.post(tap);
      // Another tab may have sent it meanwhile, or the score pad may have taken it over.
      if (this.#cancelled || this.outbox.queued()[0]?.key !== tap.key) continue;
      // A stored tap may have no time, and is then late.
      const isRecent = this.clock.now() - tap.at < LATE_MS;
      const late = this.state === "retrying" || !isRecent;
      this.state = answer ? "sending" : "retrying";
      if (!answer) {
        await this.clock.sleep(RETRY_MS);
      } else if (answer.ok) {
        this.outbox.confirm(tap, answer);
        this.onAccepted(tap, answer);
      } else {
        await this.onRefused(tap, answer, late);
      }
    }
  }
}

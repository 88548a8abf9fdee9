// Fetches other phones' moves.

export class Poller {
  // The tag of the page last seen. With none, the next poll fetches the page.
  tag;
  #underWay = null;

  // `ask` takes that tag and returns the status of the answer. `load` fetches the game's latest page.
  constructor({ tag, ask, load, onNews, onErased }) {
    Object.assign(this, { tag, ask, load, onNews, onErased });
  }

  // Drops the poll under way when this phone changes the screen, so that a slow answer cannot show an older state.
  cancel() {
    if (this.#underWay) this.#underWay.cancelled = true;
  }

  async poll() {
    if (this.#underWay) return;
    const poll = { cancelled: false };
    this.#underWay = poll;
    const status = await this.ask(this.tag);
    const answer = status === 200 && !poll.cancelled && (await this.load());
    this.#underWay = null;
    if (poll.cancelled) return;
    if (status === 404 || status === 410) this.onErased();
    else if (answer) this.onNews(answer);
  }
}

// Fetches other phones' moves.

export class Poller {
  // The tag of the page last seen. With none, the next poll fetches the page.
  tag;
  #asking = null;

  // `ask` is given that tag, and gives the status of the answer. `load` gives the page on show afresh, if it follows the game.
  constructor({ tag, ask, load, onNews, onErased }) {
    Object.assign(this, { tag, ask, load, onNews, onErased });
  }

  // Called when this phone changes the screen, so that a slow poll cannot drag the game back.
  cancel() {
    if (this.#asking) this.#asking.cancelled = true;
  }

  async poll() {
    if (this.#asking) return;
    const mine = (this.#asking = { cancelled: false });
    const status = await this.ask(this.tag);
    const answer = status === 200 && !mine.cancelled && (await this.load());
    this.#asking = null;
    if (mine.cancelled) return;
    if (status === 404 || status === 410) this.onErased();
    else if (answer) this.onNews(answer);
  }
}

// A table's parts, each with a network, storage and clock of the test's own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { request } from "../../static/js/support/requests.js";
import { SafeStorage } from "../../static/js/support/storage.js";
import { Connection } from "../../static/js/table/connection.js";
import { Navigator } from "../../static/js/table/navigator.js";
import { Outbox } from "../../static/js/table/outbox.js";
import { Poller } from "../../static/js/table/poller.js";
import { Sender } from "../../static/js/table/sender.js";

const settled = () => new Promise(setImmediate);

function stoppedClock() {
  let now = 0;
  let timers = [];
  function after(ms, work) {
    const timer = { at: now + ms, work };
    timers.push(timer);
    return timer;
  }
  async function pass(ms) {
    await settled();
    now += ms;
    const due = timers.filter(({ at }) => at <= now);
    timers = timers.filter(({ at }) => at > now);
    for (const { work } of due) work();
    await settled();
  }
  const cancel = (timer) => (timers = timers.filter((other) => other !== timer));
  return {
    now: () => now,
    after,
    cancel,
    pass,
    sleep: (ms) => new Promise((resolve) => after(ms, resolve)),
    frame: settled,
  };
}

// A function whose calls wait until the test answers the oldest.
function unanswered() {
  const waiting = [];
  function call(...given) {
    call.calls.push(given);
    return new Promise((resolve) => waiting.push(resolve));
  }
  call.calls = [];
  call.answer = async (value) => {
    await settled();
    await settled();
    waiting.shift()(value);
    await settled();
  };
  return call;
}

function storage() {
  const items = new Map();
  return {
    getItem: (name) => items.get(name) ?? null,
    setItem: (name, text) => items.set(name, text),
    removeItem: (name) => items.delete(name),
  };
}

const ours = (status = 200) => new Response("page", { status, headers: { "Companion-Release": "one" } });
const tap = (key, what = "coin", more = {}) => ({ key, told: key, at: 0, fields: { do: what, version: "0" }, ...more });
const keys = (taps) => taps.map(({ key }) => key).join("");

function connectionOver(fetch, clock) {
  globalThis.fetch = fetch;
  return new Connection({ request, clock });
}

function outboxOf(...taps) {
  const kept = storage();
  const outbox = new Outbox(new SafeStorage(() => kept), "/game");
  for (const each of taps) outbox.add(each);
  return outbox;
}

test("a server that never answers is slow, then gone, and is up with its first answer", async () => {
  const fetch = unanswered();
  const clock = stoppedClock();
  const states = [];
  const connection = connectionOver(fetch, clock);
  connection.request("/pulse");
  for (const ms of [499, 1, 3499, 1]) {
    await clock.pass(ms);
    states.push(connection.state);
  }
  await fetch.answer(ours());
  await clock.pass(9000);
  assert.deepEqual([...states, connection.state, connection.release], ["up", "slow", "slow", "gone", "up", "one"]);
});

for (const [what, response] of Object.entries({
  "a sign-in page": new Response("Sign in"),
  "a closed tunnel": new Response("", { status: 404 }),
  "the app without its database": ours(503),
})) {
  test(`${what} is no answer`, async () => {
    const clock = stoppedClock();
    const connection = connectionOver(async () => response, clock);
    assert.equal(await connection.request("/pulse"), null);
    await clock.pass(4000);
    assert.equal(connection.state, "gone");
  });
}

test("a request gives the app's answer of any status, and null for a failure or a body that cannot be read", async () => {
  globalThis.fetch = async () => ours(503);
  const { response, body, release } = await request("/sheets");
  assert.deepEqual([response.status, body, release], [503, "page", "one"]);
  assert.equal(await request("/sheets", { bodyAs: "json" }), null);
  globalThis.fetch = () => Promise.reject(new TypeError("Failed to fetch"));
  assert.equal(await request("/sheets"), null);
});

test("an answered poll does not hide a tap that hangs", async () => {
  const fetch = unanswered();
  const clock = stoppedClock();
  const connection = connectionOver(fetch, clock);
  for (const url of ["/pulse", "/tap"]) connection.request(url);
  await fetch.answer(ours());
  await clock.pass(500);
  assert.equal(connection.state, "slow");
});

test("taps outlast the page, and last as long as it where storage is refused", () => {
  assert.equal(keys(new Outbox(outboxOf(tap("a"), tap("b")).storage, "/game").queued()), "ab");
  const blocked = new SafeStorage(() => assert.fail("Blocked"));
  const refused = new Outbox(blocked, "/game");
  refused.add(tap("a"));
  assert.deepEqual([keys(refused.queued()), refused.unstored], ["a", true]);
});

for (const damaged of ["[{", "{}", "[null]"]) {
  test(`an outbox keeps its taps when their stored text becomes ${damaged}`, () => {
    const outbox = outboxOf(tap("a"));
    outbox.storage.writeText(outbox.name, damaged);
    outbox.add(tap("b"));
    assert.equal(keys(new Outbox(outbox.storage, "/game").queued()), "ab");
  });
}

test("a tap that lands moves the next on, but not past another phone's move", () => {
  const versions = [1, 2].map((number) => {
    const outbox = outboxOf(tap("a"), tap("b"));
    outbox.confirm(tap("a"), { number, etag: "tag" });
    return outbox.queued()[0].fields.version;
  });
  assert.deepEqual(versions, [1, "0"]);
});

test("the undo of a tap that changed nothing is not sent", () => {
  const outbox = outboxOf(tap("a", "hand"), tap("u", "undo"), tap("b"));
  outbox.confirm(tap("a"), { number: 0 });
  assert.equal(keys(outbox.queued()), "b");
});

test("a conflict holds what rests on it, less any tap with its undo", () => {
  const count = (key, seat) => tap(key, "add", { seat });
  const outbox = outboxOf(count("a", "0"), count("b", "1"), count("c", "0"), count("d", "0"), tap("u", "undo"));
  outbox.hold(count("a", "0"), {});
  assert.deepEqual([keys(outbox.conflicts()), keys(outbox.queued())], ["ac", "b"]);
});

function senderOf(outbox) {
  const post = unanswered();
  const clock = stoppedClock();
  const heard = [];
  function onRefused(refused, _, late) {
    heard.push(`${refused.key} refused${late ? " late" : ""}`);
    outbox.hold(refused, {});
  }
  const sender = new Sender({ outbox, post, clock, onRefused, onAccepted: ({ key }) => heard.push(key) });
  sender.flush();
  return { sender, post, clock, heard };
}

test("the sender sends one tap at a time, each until it is answered", async () => {
  const { sender, post, clock, heard } = senderOf(outboxOf(tap("a"), tap("b")));
  sender.flush();
  await post.answer(null);
  const states = [sender.state];
  await clock.pass(1500);
  for (const number of [1, 2]) {
    await post.answer({ ok: true, number });
    states.push(sender.state);
  }
  assert.deepEqual([keys(post.calls.flat()), heard, states], ["aab", ["a", "b"], ["retrying", "sending", "idle"]]);
});

test("a cancelled sender sends nothing more, and ignores the answer that was under way", async () => {
  const { sender, post, clock, heard } = senderOf(outboxOf(tap("a"), tap("b")));
  await clock.pass(0);
  sender.cancel();
  await post.answer({ ok: false });
  await clock.pass(1500);
  assert.deepEqual([keys(post.calls.flat()), heard], ["a", []]);
});

for (const [wait, told] of [
  [1999, "a refused"],
  [2000, "a refused late"],
]) {
  test(`after ${wait} ms, ${told}`, async () => {
    const { post, clock, heard } = senderOf(outboxOf(tap("a")));
    await clock.pass(wait);
    await post.answer({ ok: false });
    assert.deepEqual(heard, [told]);
  });
}

test("the answer to a tap that has left the outbox is passed over", async () => {
  const outbox = outboxOf(tap("a"));
  const { sender, post, clock, heard } = senderOf(outbox);
  await clock.pass(1);
  outbox.discard([tap("a")]);
  await post.answer({ ok: true, number: 1 });
  assert.deepEqual([heard, sender.state], [[], "idle"]);
});

test("the poller asks once at a time, and brings no news that the screen has overtaken", async () => {
  const ask = unanswered();
  const load = unanswered();
  const heard = [];
  const poller = new Poller({
    tag: "t",
    ask,
    load,
    onNews: (page) => heard.push(page),
    onErased: () => heard.push("erased"),
  });
  for (const [status, page] of [[304], [undefined], [200, "stale"], [200, "fresh"], [404]]) {
    poller.poll();
    poller.poll();
    await ask.answer(status);
    if (page === "stale") poller.cancel();
    if (page) await load.answer(page);
  }
  assert.deepEqual([ask.calls.length, load.calls.length, heard], [5, 2, ["fresh", "erased"]]);
});

test("a link waits for the taps before it, is tried again, and gives way to a later link", async () => {
  const sent = unanswered();
  const load = unanswered();
  const clock = stoppedClock();
  const heard = [];
  const links = new Navigator({ sent, load, clock, onArrived: (page) => heard.push(page) });
  links.go("/log");
  await clock.pass(5000);
  assert.equal(load.calls.length, 0);
  await sent.answer();
  await load.answer(null);
  await clock.pass(1500);
  await sent.answer();
  links.go("/count");
  await load.answer("the log");
  await sent.answer();
  await load.answer("the count");
  assert.deepEqual([load.calls.flat(), heard, links.visit], [["/log", "/log", "/count"], ["the count"], null]);
});

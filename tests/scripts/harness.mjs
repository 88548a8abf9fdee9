// What the modules that tests/support/node.py runs have in common.

import { webcrypto } from "node:crypto";
import { readFileSync } from "node:fs";

// Node 18 has no global of that name.
globalThis.crypto ??= webcrypto;

export const answer = (work) => console.log(JSON.stringify(work(JSON.parse(readFileSync(0, "utf8")))));

// A seeded Lehmer generator.
export function chanceFrom(seed) {
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  return { below, one: (items) => items[below(items.length)] };
}

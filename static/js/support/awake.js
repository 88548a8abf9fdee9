// Keeps the screen on while a page is in use.

const IDLE_MS = 20 * 60 * 1000;

// This is a promise of the wake lock, or of null if it was refused.
let lock;
let timer;
let lastActive = Date.now();

export const isIdle = () => Date.now() - lastActive > IDLE_MS;

// Notes that the page is in use, and takes the wake lock if it is not held.
export async function stayAwake() {
  lastActive = Date.now();
  clearTimeout(timer);
  timer = setTimeout(async () => (await lock)?.release(), IDLE_MS);
  const lockBefore = lock;
  const held = await lockBefore;
  // Another call may have asked for the lock meanwhile.
  if (document.hidden || lock !== lockBefore || (held && !held.released)) return;
  // The wake lock is absent on plain http, and is refused on a low battery.
  lock = navigator.wakeLock?.request("screen").catch(() => null);
}

// Safari grants the first lock only to a user's activation, which a click is and a finger's pointerdown is not.
for (const name of ["pointerdown", "click", "keydown", "visibilitychange", "pageshow"]) {
  addEventListener(name, stayAwake, true);
}
stayAwake();

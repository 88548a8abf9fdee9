// Keeps the screen on while a page is in use.

const IDLE_MS = 20 * 60 * 1000;

let lock;
let timer;
let lastActive = Date.now();

export const resting = () => Date.now() - lastActive > IDLE_MS;

export async function stayAwake() {
  lastActive = Date.now();
  clearTimeout(timer);
  timer = setTimeout(async () => (await lock)?.release(), IDLE_MS);
  const asked = lock;
  const held = await asked;
  if (document.hidden || asked !== lock || (held && !held.released)) return;
  // Absent on plain http, and refused on a low battery.
  lock = navigator.wakeLock?.request("screen").catch(() => null);
}

// Safari grants the first lock only to a user's activation, which a click is and a finger's pointerdown is not.
for (const name of ["pointerdown", "click", "keydown", "visibilitychange", "pageshow"]) addEventListener(name, stayAwake, true);
stayAwake();

// A snapshot of Python's memory with all of Hardwon loaded, which spares later starts most of their work.
//
// It holds no ledger, so losing it costs only time. It is kept among its version's files, and goes when they do.

import { FILES, NAME, VERSION } from "./places.js";

const ADDRESS = new URL("snapshot", FILES);
const SPARE_BYTES = 500e6; // with less room than this, it is all left to the ledger

const cache = () => caches.open(`${NAME} ${VERSION}`);

// Pyodide sets itself up by what the browser can do, so an updated browser takes a new one.
async function kept() {
  const found = await (await cache()).match(ADDRESS);
  return found?.headers.get("Made-In") === navigator.userAgent ? found : undefined;
}

export async function readSnapshot() {
  const found = await kept();
  return found && new Uint8Array(await found.arrayBuffer());
}

export async function keepSnapshot(bytes) {
  await (await cache()).put(ADDRESS, new Response(bytes, { headers: { "Made-In": navigator.userAgent } }));
}

// Whether there was one.
export const dropSnapshot = async () => (await cache()).delete(ADDRESS);

// In a worker of its own, and in one tab at a time.
export function makeSnapshotIfNeeded() {
  return navigator.locks.request(`${NAME} snapshot`, { ifAvailable: true }, async (lock) => {
    const { quota, usage } = (await navigator.storage?.estimate?.()) ?? {};
    if (!lock || quota - usage < SPARE_BYTES || (await kept())) return;
    const worker = new Worker(new URL("snapshot-worker.js", FILES), { type: "module" });
    await new Promise((resolve) => (worker.onmessage = worker.onerror = resolve));
    worker.terminate();
  });
}

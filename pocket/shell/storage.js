// The ledger's file in IndexedDB, as blocks. A change is one transaction, so all of it is stored or none.
//
// The head is { revision, size, sessions }, where `sessions` has { open, playedAt } for each campaign in mid-session.
// A change is stored only over the revision that it was made from. So two tabs can't fork the ledger, and neither
// holds a lock that could freeze with it.

import { NAME } from "./places.js";

const STORES = ["head", "blocks", "backups"];
const BLOCK_BYTES = 16384;
const MOST_BACKUPS = 10;
const NOTHING_STORED = { revision: null, size: 0, sessions: {} };

export class Conflict extends Error {}

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let connection;

async function connect() {
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => STORES.forEach((name) => opening.result.createObjectStore(name));
  const opened = await result(opening);
  opened.onclose = () => (connection = undefined); // a phone may drop the connection of a page that slept
  return opened;
}

// Resolves with what `work` returns, once the transaction is on disk.
async function transact(mode, work) {
  try {
    connection ??= await connect();
    const transaction = connection.transaction(STORES, mode, { durability: "strict" });
    const stores = Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)]));
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new DOMException("It was not stored.", "AbortError"));
    });
    const working = work(stores).catch((error) => {
      if (!transaction.error) transaction.abort();
      throw error;
    });
    return (await Promise.all([working, ended]))[0];
  } catch (error) {
    connection?.close();
    connection = undefined;
    throw error;
  }
}

const headIn = async (stores) => (await result(stores.head.get("ledger"))) ?? NOTHING_STORED;

export const readHead = () => transact("readonly", headIn);

// { head, bytes }. With nothing stored, the bytes are empty.
export function readLedger() {
  return transact("readonly", async (stores) => {
    const head = await headIn(stores);
    const bytes = new Uint8Array(head.size);
    (await result(stores.blocks.getAll())).forEach((block, number) => bytes.set(block, number * BLOCK_BYTES));
    return { head, bytes };
  });
}

// Stores the blocks that differ from `stored`, and gives what is stored now. A backup is { name, bytes }.
export function writeLedger(stored, { bytes, sessions, backups }) {
  return transact("readwrite", async (stores) => {
    if ((await headIn(stores)).revision !== stored.head.revision) throw new Conflict();
    if (backups.length > 0) await keepBackups(stores.backups, backups);
    const count = Math.ceil(bytes.length / BLOCK_BYTES);
    for (let number = 0; number < count; number++) {
      const block = blockOf(bytes, number);
      if (differ(block, blockOf(stored.bytes, number))) stores.blocks.put(block.slice(), number);
    }
    if (bytes.length < stored.bytes.length) stores.blocks.delete(IDBKeyRange.lowerBound(count));
    const head = { revision: crypto.randomUUID(), size: bytes.length, sessions };
    stores.head.put(head, "ledger");
    return { head, bytes };
  });
}

// A backup's key is [the time that it was made, its name], so the oldest come first.
async function keepBackups(store, backups) {
  for (const { name, bytes } of backups) store.put(bytes, [Date.now(), name]);
  for (const key of (await result(store.getAllKeys())).slice(0, -MOST_BACKUPS)) store.delete(key);
}

export const backupKeys = () => transact("readonly", (stores) => result(stores.backups.getAllKeys()));
export const readBackup = (key) => transact("readonly", (stores) => result(stores.backups.get(key)));

const blockOf = (bytes, number) => bytes.subarray(number * BLOCK_BYTES, (number + 1) * BLOCK_BYTES);

// SQLite's file is whole pages, so it can be compared four bytes at a time.
const words = ({ buffer, byteOffset, length }) => new Int32Array(buffer, byteOffset, length / 4);

function differ(one, other) {
  if (one.length !== other.length) return true;
  const [left, right] = [words(one), words(other)];
  for (let index = 0; index < left.length; index++) if (left[index] !== right[index]) return true;
  return false;
}

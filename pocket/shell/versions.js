// Downloading a version of Hardwon, and making it the one that starts.
//
// A release is { version, page, files: [{ path, source, size, sha256, type, isLater }] }, and its files have a cache of
// their own. The cache NAME holds the "current" release, whose page service-worker.js serves, and maybe a "next" that
// has all arrived. So a version takes over in one write.

import { NAME, ROOT } from "./places.js";

const LOCK_MS = 1000; // the page that was just reloaded may hold the lock a moment longer

const read = async (role) => (await caches.match(`${ROOT}${role}`, { cacheName: NAME }))?.json();
const write = async (role, release) =>
  (await caches.open(NAME)).put(`${ROOT}${role}`, new Response(JSON.stringify(release)));
const forget = async (role) => (await caches.open(NAME)).delete(`${ROOT}${role}`);
const cacheName = (release) => `${NAME} ${release.version}`;
const latest = async () => (await fetch(`${ROOT}release.json`, { cache: "no-store" })).json();

async function digest(body) {
  return btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", body))));
}

const through = (response, transform) => new Response(response.body.pipeThrough(transform)).arrayBuffer();

async function fetchFile(folder, { path, source, sha256, type }, count) {
  const counter = new TransformStream({
    transform(chunk, onward) {
      count(chunk.length);
      onward.enqueue(chunk);
    },
  });
  const sent = await through(await fetch(folder + source, { cache: "no-store" }), counter);
  if ((await digest(sent)) !== sha256) throw new Error(`${path} didn't arrive whole.`);
  const body = source === path ? sent : await through(new Response(sent), new DecompressionStream("gzip"));
  // Hosts differ in the types that they know, and a browser runs no script or WebAssembly of the wrong one.
  return new Response(body, { headers: { "Content-Type": type } });
}

// Files that came earlier stay, so a download that was cut off carries on.
async function download(release, files, onProgress) {
  const [cache, folder] = [await caches.open(cacheName(release)), `${ROOT}${release.version}/`];
  const kept = new Set((await cache.keys()).map((request) => request.url));
  const missing = files.filter((file) => !kept.has(folder + file.path));
  const total = missing.reduce((sum, file) => sum + file.size, 0);
  let done = 0;
  const count = (bytes) => onProgress?.((done += bytes) / total);
  await Promise.all(missing.map(async (file) => cache.put(folder + file.path, await fetchFile(folder, file, count))));
}

// The release to run. A new one takes over only now, at a start, and only with no other tab open.
export async function releaseToRun({ mayUpdate, onProgress }) {
  if (mayUpdate && (await read("next"))) await whenAlone(takeOver);
  await markTabOpen();
  return (await read("current")) ?? install(onProgress);
}

async function install(onProgress) {
  const release = await latest();
  const needed = release.files.filter((file) => !file.isLater);
  await download(release, needed, onProgress);
  await write("current", release);
  return release;
}

// The lock is never let go: the browser frees it when the tab closes.
function markTabOpen() {
  return new Promise((held) => navigator.locks.request(NAME, { mode: "shared" }, () => new Promise(() => held())));
}

function whenAlone(task) {
  return navigator.locks.request(NAME, { signal: AbortSignal.timeout(LOCK_MS) }, task).catch(console.info);
}

async function takeOver() {
  const next = await read("next");
  if (!next) return; // another tab was first
  await write("current", next);
  await forget("next");
  for (const name of await caches.keys()) {
    if (name.startsWith(`${NAME} `) && name !== cacheName(next)) await caches.delete(name);
  }
}

export async function downloadRest() {
  const current = await read("current");
  await download(current, current.files);
}

// Whether a newer version is here in full. Without the network, one may have arrived earlier.
export async function fetchUpdate() {
  try {
    const [release, current] = await Promise.all([latest(), read("current")]);
    if (release.version === current.version) {
      await forget("next"); // if there was one, it has been withdrawn
    } else {
      await download(release, release.files);
      await write("next", release);
    }
  } catch (error) {
    console.info("No update was fetched.", error);
  }
  return Boolean(await read("next"));
}

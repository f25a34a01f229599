// Python, in a worker. It answers one request at a time, and only once what that changed is in lasting storage.
//
// A tab has one of these for its pages. Another, named "forecasts", starts when one is asked for, and stores nothing.

import { loadLaterModules, startPython } from "./python.js";
import { dropSnapshot, readSnapshot } from "./snapshots.js";
import { Conflict, readHead, readLedger, writeLedger } from "./storage.js";

const playsForecasts = name === "forecasts";

const NO_ROOM = "This browser has no room left, so that was not saved. Free some space, and try again.";
const REFUSED = "This browser refused to store that, so it was not saved. Let this site store data, and try again.";
const NOT_DOWNLOADED = "That needs a part of Hardwon which hasn't been downloaded yet. Go online, and try again.";

let python;
let site; // hardwon.pocket.site.Site
let stored; // { head, bytes }: what storage held when Python's file last matched it. Undefined when it may not.

async function start() {
  python = await startPython({ snapshot: await readSnapshot() });
  site = python.pyimport("hardwon.pocket.boot.site");
  if (playsForecasts) site.on_progress = (share) => postMessage({ progress: share });
}

// Calls `use` with Python's copy of the bytes.
async function lending(bytes, use) {
  const lent = python.toPy(new Uint8Array(bytes));
  try {
    return await use(lent);
  } finally {
    lent.destroy();
  }
}

// A copy in JavaScript, since what Python lends has to be given back.
function copied(lent) {
  const copy = lent.toJs({ dict_converter: Object.fromEntries });
  lent.destroy();
  return copy;
}

// Makes Python's ledger the stored one, which another tab may have changed.
async function catchUp() {
  if (stored && (await readHead()).revision === stored.head.revision) return;
  stored = undefined;
  const fresh = await readLedger();
  while (!(await lending(fresh.bytes, (bytes) => site.open(bytes)))) await loadLaterModules(python);
  stored = fresh;
  await save(); // opening it may have migrated it
}

// Whether there was anything to store. `campaign` is the id of the one that was played, if any was.
async function save(campaign) {
  if (!site.checkpoint() || playsForecasts) return false;
  const before = stored;
  stored = undefined;
  const { [campaign]: _, ...sessions } = before.head.sessions;
  const open = campaign && site.open_sessions(campaign);
  if (open) sessions[campaign] = { open, playedAt: Date.now() };
  const [bytes, backups] = [python.FS.readFile(site.path), copied(site.take_backups())];
  stored = await writeLedger(before, { bytes, sessions, backups });
  return true;
}

const campaignOf = (address) => address?.match(/^\/c\/([^/?#]+)/)?.[1];

async function attempt({ method, address, headers, body }) {
  await catchUp();
  const answer = copied(await lending(body, (bytes) => site.answer(method, address, headers, bytes)));
  if (answer.need) {
    if (site.checkpoint()) stored = undefined; // it will be asked again, so half of it must not stay
    return answer;
  }
  const campaign = campaignOf(address) ?? campaignOf(new Headers(answer.headers).get("Location"));
  const openSessions = () => stored.head.sessions[campaign]?.open ?? 0;
  const before = openSessions();
  const hasWritten = await save(campaign);
  const hasEnded = openSessions() < before && !address.endsWith("/delete");
  return { ...answer, revision: stored.head.revision, hasWritten, endedIn: hasEnded && campaign };
}

async function respond(request) {
  while (true) {
    try {
      const answer = await attempt(request);
      if (answer.need !== "modules") return answer;
      const hasLoaded = await loadLaterModules(python).then(() => true, console.info);
      if (!hasLoaded) return copied(site.refusal(NOT_DOWNLOADED));
    } catch (error) {
      stored = undefined;
      if (error instanceof Conflict) continue; // another tab wrote first, so the request is judged again after that
      if (!(error instanceof DOMException)) throw error;
      const isFull = error.name === "QuotaExceededError";
      if (!(isFull && (await dropSnapshot()))) return copied(site.refusal(isFull ? NO_ROOM : REFUSED));
    }
  }
}

const started = start();
let queue = Promise.resolve();

// A Python error's message is its whole traceback.
const lastLine = (error) =>
  error.message
    .trim()
    .split("\n")
    .at(-1)
    .replace(/^hardwon\S+: /, "");

onmessage = ({ data: { id, request } }) => {
  queue = queue
    .then(() => started)
    .then(() => respond(request))
    .then((answer) => postMessage({ id, answer }))
    .catch(async (error) => {
      console.error(error);
      await dropSnapshot().catch(console.error); // in case that was the cause
      postMessage({ id, fault: lastLine(error) });
    });
};

// When a new version may take over, and what is said about it.

import { hideBar, showBar } from "./bars.js";
import { NAME } from "./places.js";
import { readHead } from "./storage.js";
import { downloadRest, fetchUpdate } from "./versions.js";

const ASKED = `${NAME} update now`;
const QUIET_MS = 12 * 60 * 60 * 1000; // a session in which nothing was recorded for this long may have been left open

const openSessions = async () => Object.values((await readHead()).sessions);

// By itself, only while no session is open.
export async function mayUpdate() {
  const wasAsked = sessionStorage.getItem(ASKED) !== null;
  sessionStorage.removeItem(ASKED);
  return wasAsked || (await openSessions()).length === 0;
}

const showReadyOffline = () => (document.getElementById("offline-state").textContent = "It works offline.");

function updateNow() {
  sessionStorage.setItem(ASKED, "yes");
  location.reload();
}

// A version that can't start is offered its successor even in mid-session.
export async function keepUpToDate(requests, { hasStarted }) {
  let hasUpdate = false;
  function later() {
    hasUpdate = false;
    hideBar("update");
  }
  async function offer() {
    if (!hasUpdate) return hideBar("update");
    const isPlaying = (await openSessions()).some(({ playedAt }) => Date.now() - playedAt < QUIET_MS);
    if (isPlaying && hasStarted) return hideBar("update");
    const words = "A new version of Hardwon has arrived. It can start once Hardwon's other tabs are closed.";
    showBar("update", [words], { "Start it now": updateNow, Later: later });
  }
  async function check() {
    await downloadRest().then(showReadyOffline, console.info);
    hasUpdate = await fetchUpdate();
    await offer();
  }
  requests.addEventListener("written", offer);
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => document.hidden || check()); // a phone keeps a tab for weeks
  await check();
}

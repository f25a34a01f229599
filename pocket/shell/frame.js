// The frame that shows the pages. The tab's address holds the frame's after a #, so reloads and bookmarks work anywhere.

import { NAME, ROOT, VERSION } from "./places.js";

const LAST_ADDRESS = `${NAME} last address`;
const LAST_PAGE = `${NAME} last page`;
const LONGEST_PAGE = 500_000; // the rest of localStorage is left to the pages' outbox
const frame = document.querySelector("iframe");

// These only save time, so a full or forbidden localStorage is no fault.
function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {}
}

function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(name));
  } catch {}
}

function shownAddress() {
  const { href } = frame.contentWindow.location;
  return href.startsWith(ROOT) ? href.slice(ROOT.href.length - 1) : null;
}

export function openFrame() {
  const address = location.hash.startsWith("#/") ? location.hash.slice(1) : (recall(LAST_ADDRESS) ?? "/");
  if (address !== shownAddress()) frame.contentWindow.location.replace(ROOT + address.slice(1));
}

function showPage() {
  const address = shownAddress();
  if (!address) return;
  history.replaceState(null, "", `#${address}`);
  remember(LAST_ADDRESS, address);
  document.title = frame.contentDocument.title;
  document.getElementById("starting").hidden = true;
  document.getElementById("about").hidden = address !== "/";
  if (frame.hidden) {
    frame.hidden = false;
    frame.focus();
  }
}

export const redrawPage = () => frame.contentWindow.dispatchEvent(new Event("outdated"));

// For a page whose link led nowhere after all.
export const stopWaiting = () => frame.contentDocument.body?.classList.remove("working");

export function rememberPage({ address, isNavigation }, revision, answer) {
  if (answer.body.length > LONGEST_PAGE) return;
  if (isNavigation || address === shownAddress()) remember(LAST_PAGE, { version: VERSION, address, revision, answer });
}

// The last page can stand in while Python starts, if nothing has been recorded since it was drawn.
export function rememberedPage(address, revision) {
  const last = recall(LAST_PAGE);
  return last?.version === VERSION && last.address === address && last.revision === revision ? last.answer : null;
}

addEventListener("pagechange", showPage);
addEventListener("hashchange", openFrame);

// Keeping the page in step with the campaign. The body's data says how:
//
//   data-refresh   where to get the page's live regions afresh
//   data-shows     the characters that the page is about. Without it, any entry may change the page.
//   data-tables    the tables whose chat it shows. Without it, all.
//   data-gm        its chat lines have buttons
//
// A card that is [data-watched] is the same for every onlooker, so the stream brings it whole.

import { inTurn, keepTrying, request } from "./connection.js";
import { followNews } from "./following.js";
import { parse, redraw } from "./redraw.js";

const CHAT_LINES = 30;

const settings = document.body.dataset;
const chat = () => document.getElementById("chat-lines");

// The campaign's latest entry when the server last drew this page.
export const drawnEntry = () => Number(chat()?.dataset.latest ?? 0);

let wantedEntry = 0;
let wantsWholeChat = false;
let laterUpdates = []; // those that came by the stream since the page was drawn

// Draw the page again, unless it has been drawn since that entry. Without an entry, in any case.
export function refresh(entry = Infinity) {
  wantedEntry = Math.max(wantedEntry, entry);
  return drawWanted();
}

// The same, for when more may have changed than entries tell.
export function refreshAll() {
  wantsWholeChat = true;
  return refresh();
}

const drawWanted = inTurn(() =>
  keepTrying(async (patience) => {
    if (wantedEntry <= drawnEntry()) return;
    const [address, wanted, isWhole] = [settings.refresh, wantedEntry, wantsWholeChat];
    [wantedEntry, wantsWholeChat] = [0, false];
    try {
      draw(address, await request(address, { headers: isWhole ? {} : { "X-Chat-Had": drawnEntry() } }, patience));
    } catch (error) {
      wantedEntry = Math.max(wantedEntry, wanted);
      wantsWholeChat ||= isWhole;
      throw error;
    }
  }),
);

function draw(address, { status, page }) {
  if (status >= 500) throw new Error("Hardwon can't draw the page just now.");
  if (!page.getElementById("chat-lines")) return location.reload(); // to show why, such as that the sign-in has ended
  if (address !== settings.refresh) return;
  addEarlierLines(page.getElementById("chat-lines"));
  redraw(page, "[data-live]");
  for (const name of ["csrf", "gm", "shows", "tables"]) {
    if (name in page.body.dataset) settings[name] = page.body.dataset[name];
    else delete settings[name];
  }
  laterUpdates = laterUpdates.filter(({ entry }) => entry > drawnEntry());
  laterUpdates.forEach(show);
}

// The server leaves out the lines that this page has, unless they have changed.
function addEarlierLines(fresh) {
  const kept = [...chat().children].filter(({ id }) => Number(id.replace("chat-", "")) <= Number(fresh.dataset.after));
  fresh.append(...kept.slice(0, Math.max(0, CHAT_LINES - fresh.children.length)).map((line) => line.cloneNode(true)));
}

function show({ entry, html, card }) {
  if (!document.getElementById(`chat-${entry}`)) chat().prepend(parse(html).querySelector("li"));
  for (const line of [...chat().children].slice(CHAT_LINES)) line.remove();
  if (card) redraw(parse(card), "[data-watched]");
}

const isShown = (character) => settings.shows?.split(" ").includes(character) ?? true;
const isWatched = (character) => document.getElementById(`seat-${character}`)?.matches("[data-watched]");

// For someone at a table, what others do between their sessions is elsewhere too.
function isElsewhere(table) {
  const own = JSON.parse(settings.tables ?? "null");
  return own !== null && (table ? !own.includes(table) : own.length > 0);
}

// An update is as web/page_updates.py sends it. The page fetches itself only for those that may change it.
export function take(update) {
  const { entry, characters, table, always } = update;
  const card = characters?.every(isWatched) ? update.card : undefined;
  const isAffected = !card && (characters?.some(isShown) ?? true);
  if (!isAffected && isElsewhere(table)) return;
  followNews();
  if (always) refreshAll();
  else if (isAffected || "gm" in settings) refresh(entry);
  else if (entry > drawnEntry()) {
    laterUpdates = [...laterUpdates.slice(-CHAT_LINES), { ...update, card }];
    show(laterUpdates.at(-1));
  }
}

// The pocket edition opens with the last answer that it kept, whose chat may be short.
if (Number(chat()?.dataset.after)) refreshAll();

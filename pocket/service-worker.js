// Answers every request without the network: files from the cache, and pages from the Python of an open tab.
//
// A browser replaces this script when it likes, under any version of the shell. So it belongs to no version, and the
// cache's names (versions.js) and the messages (requests.js) that it shares with the shell never change.

const ROOT = new URL(registration.scope);
const VERSIONED = /^\/v-[0-9a-f]+\//;
const FROM_THE_HOST = /^\/(release\.json|manifest\.json|icon-\d+\.png)$/;
const isShell = (path) => path === "/" || path === "/index.html";

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  const path = pathOf(url);
  if (url.origin !== ROOT.origin || FROM_THE_HOST.test(path)) return;
  if (VERSIONED.test(path)) event.respondWith(file(request));
  else if (request.destination !== "document") event.respondWith(askPython(request, path + url.search));
  else if (isShell(path)) event.respondWith(shell(request));
  else event.respondWith(Response.redirect(`${ROOT}#${path}${url.search}`)); // a link that was opened in a new tab
});

// The pages' links have the folder that Hardwon is served from. What their scripts fetch may lack it.
function pathOf({ pathname }) {
  return pathname.startsWith(ROOT.pathname) ? pathname.slice(ROOT.pathname.length - 1) : pathname;
}

const file = async (request) => (await caches.match(request, { ignoreSearch: true })) ?? fetch(request);

async function shell(request) {
  const current = await caches.match(`${ROOT}current`, { cacheName: `hardwon ${ROOT.pathname}` });
  if (!current) return fetch(request);
  return new Response((await current.json()).page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

// Any tab's Python gives the same answer. A phone freezes the hidden ones, so the one in front is asked.
async function frontTab() {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const tabs = windows.filter(
    ({ frameType, url }) => frameType !== "nested" && url.startsWith(ROOT) && isShell(pathOf(new URL(url))),
  );
  return tabs.find((tab) => tab.focused) ?? tabs.find((tab) => tab.visibilityState === "visible") ?? tabs[0];
}

async function askPython(request, address) {
  const [tab, body] = await Promise.all([frontTab(), request.arrayBuffer()]);
  if (!tab) return Response.error();
  const { port1, port2 } = new MessageChannel();
  const isNavigation = request.mode === "navigate";
  tab.postMessage({ method: request.method, address, headers: [...request.headers], body, isNavigation }, [
    port2,
    body,
  ]);
  const { data: answer } = await new Promise((resolve) => (port1.onmessage = resolve));
  port1.close();
  return answer ? new Response(answer.status === 204 ? null : answer.body, answer) : Response.error();
}

// The pages are written for the root of a server. This fits an answer to a frame, in any folder of a static host.

import { FILES, ROOT } from "./places.js";

// A quotation mark in anyone's own text is escaped, so this finds only the templates' attributes.
const ADDRESS = /(\s(?:href|src|action|formaction)=")(\/(?!\/)(?:static\/)?)/g;
const IN_FRAME = `<script src="${FILES.pathname}in-frame.js"></script>`;

const located = (path) => (path.startsWith("/static/") ? FILES : ROOT).pathname + path.slice(1);

export function rewritten({ status, headers: pairs, body }) {
  const headers = new Headers(pairs);
  headers.delete("Content-Length");
  headers.delete("X-Frame-Options");
  const change = (name, how) => headers.has(name) && headers.set(name, how(headers.get(name)));
  change("Content-Security-Policy", (policy) => policy.replace("frame-ancestors 'none'", "frame-ancestors 'self'"));
  change("Location", (address) => new URL(address.startsWith("/") ? located(address) : address, ROOT).href);
  if (headers.get("Content-Type")?.startsWith("text/html")) {
    const page = new TextDecoder().decode(body).replace(ADDRESS, (_, attribute, start) => attribute + located(start));
    body = page.replace("<title>", () => `${IN_FRAME}<title>`);
  }
  return { status, headers: [...headers], body };
}

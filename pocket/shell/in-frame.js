// Added to every page, before its own scripts.

{
  const tellShell = () => parent.dispatchEvent(new Event("pagechange"));
  for (const event of ["DOMContentLoaded", "pageshow", "hashchange", "popstate"]) addEventListener(event, tellShell);
  for (const method of ["pushState", "replaceState"]) {
    history[method] = (...given) => {
      History.prototype[method].apply(history, given);
      tellShell();
    };
  }

  // The pages take being offline to mean that Hardwon can't be reached.
  addEventListener("offline", (event) => event.stopImmediatePropagation());

  // Chromium sends a download link past the service worker, to a host that has no such file.
  addEventListener("click", ({ target }) => target.closest("a[download]")?.removeAttribute("download"), true);

  // In place of a server's stream, the shell tells when another tab has written.
  addEventListener("outdated", async () => {
    const { refreshAll } = await import("./static/live.js");
    if (document.body.dataset.refresh) refreshAll();
  });
}

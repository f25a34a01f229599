// Where this copy of Hardwon is served from. Every file of the shell is in its version's folder.

export const FILES = new URL("./", import.meta.url);
export const ROOT = new URL("../", import.meta.url);
export const VERSION = FILES.pathname.split("/").at(-2);

// Of the database, the caches and the locks. Sites on one host share those, as on GitHub Pages.
export const NAME = `hardwon ${ROOT.pathname}`;

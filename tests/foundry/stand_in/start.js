// Starting up in Foundry's order: the system, the modules, "init", the documents, "ready".

import { join } from "./core.js";

const manifest = await (await fetch("/modules/hardwon/module.json")).json();
const system = { gurps: "./gurps.js", t2k4e: "./twilight.js" }[game.system.id];
if (system) await import(system);
for (const style of manifest.styles) {
  document.head.append(
    Object.assign(document.createElement("link"), {
      rel: "stylesheet",
      href: `/modules/hardwon/${style}`,
    }),
  );
}
for (const script of manifest.esmodules)
  await import(`/modules/hardwon/${script}`);
Hooks.callAll("init");
await join();
Hooks.callAll("renderActorDirectory", {}, document.querySelector("aside"));
Hooks.callAll("ready");
game.ready = true;

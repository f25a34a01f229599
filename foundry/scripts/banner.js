// What the GM must not miss, at the top of the screen for as long as it lasts.

import { button, counted } from "./html.js";
import { jobs } from "./outbox.js";
import { connection, isKeeper, table } from "./table.js";

/**
 * @param {string} trouble Why Hardwon can't be reached, if it can't.
 * @param {(tab: string) => void} open
 */
export function showBanner(trouble, open) {
  document.getElementById("hardwon-banner")?.remove();
  const [text, tab] = (game.user.isGM && warning(trouble)) || [];
  if (text && tab) document.body.append(button(text, () => open(tab), { id: "hardwon-banner", title: trouble }));
}

/** @param {string} trouble */
function warning(trouble) {
  const keeper = game.users.get(table().keeper);
  if (!keeper || (isKeeper() && !connection())) return ["Hardwon is not connected", "Setup"];
  if (!isKeeper()) return !keeper.active && [`Hardwon waits for ${keeper.name}'s browser`, "Setup"];
  const all = jobs();
  const stuck = all.filter((job) => job.problem).length;
  const queued = all.filter((job) => !job.problem && job.task === "roll").length;
  if (trouble) return [`Hardwon can't be reached${queued ? `: ${counted(queued, "roll")} queued` : ""}`, "Waiting"];
  return stuck > 0 && [`Hardwon has ${counted(stuck, "question")} for you`, "Waiting"];
}

// The line under a message in the chat: what became of a roll or a player's action, and the 🚫 button.

import { note } from "./chat.js";
import { strike } from "./delivery.js";
import { button, html } from "./html.js";
import { flagsOf, server } from "./table.js";

/** @import { Child } from "./html.js" */

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} element
 * @param {(tab: string) => void} open
 */
export function addFooter(message, element, open) {
  const { roll, step, answer, ending, skipped, pending } = flagsOf(message);
  const say = (/** @type {Child[]} */ ...parts) => element.append(html("footer.hardwon-roll", ...parts));
  if (ending && !game.user.isGM) say(button("Open your part", () => open("Character")));
  if (skipped || !(message.isAuthor || game.user.isGM)) return;
  if (pending) say(`Hardwon: sent to the GM's desk${roll ? ", as its session had ended" : ""}`);
  else if (roll) say(...rollState(message, roll));
  else if (step)
    say(`Hardwon: ${!answer ? "not recorded yet" : answer.refused ? `refused. ${answer.text}` : "recorded"}`);
}

/**
 * It says nothing of how the roll went, since a blind roll's roller sees it too.
 * @param {ChatMessage} message
 * @param {Stamp} roll
 */
function rollState(message, roll) {
  const { entry, strike: asked, struck } = flagsOf(message);
  const remark = roll.practice ? " (practice)" : roll.coached ? " (coached)" : "";
  const state = !entry ? "not recorded yet" : struck ? "struck" : asked ? "to be struck" : `recorded${remark}`;
  const label = "Strike this roll";
  const strikeButton =
    entry && !struck && !asked && button("🚫", () => askForStrike(message, entry), { title: label, ariaLabel: label });
  return [html("span", `Hardwon: ${state}`), strikeButton];
}

/**
 * Only its author and the GMs can change a message, so a flag on it is a request that we can trust, and that keeps.
 * @param {ChatMessage} message
 * @param {number} entry
 */
async function askForStrike(message, entry) {
  if (!flagsOf(message).entry) return; // drawn before the world was connected to another campaign
  const key = foundry.utils.randomID();
  const hardwon = server();
  try {
    await note(message, hardwon ? await strike(hardwon, entry, key) : { strike: key });
  } catch (error) {
    ui.notifications?.error(
      foundry.utils.escapeHTML(`The roll is not struck. ${/** @type {Error} */ (error).message}`),
    );
  }
}

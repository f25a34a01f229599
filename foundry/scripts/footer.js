// The line under a roll in the chat, with its 🚫 button.

import { note } from "./chat.js";
import { strike } from "./delivery.js";
import { button, html } from "./html.js";
import { flagsOf, server } from "./table.js";

/**
 * It says nothing of how the roll went, since a blind roll's roller sees it too.
 * @param {ChatMessage} message
 * @param {HTMLElement} element
 */
export function addFooter(message, element) {
  const { roll, entry, strike: asked, struck, skipped } = flagsOf(message);
  if (!roll || skipped || !(message.isAuthor || game.user.isGM)) return;
  const remark = roll.practice ? " (practice)" : roll.coached ? " (coached)" : "";
  const state = !entry ? "not recorded yet" : struck ? "struck" : asked ? "to be struck" : `recorded${remark}`;
  const label = "Strike this roll";
  const strikeButton =
    entry && !struck && !asked && button("🚫", () => askForStrike(message, entry), { title: label, ariaLabel: label });
  element.append(html("footer.hardwon-roll", html("span", `Hardwon: ${state}`), strikeButton));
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

// What the module writes in Foundry's chat.

import { html } from "./html.js";
import { flagsOf, table } from "./table.js";

/**
 * Tell the table of an entry, and show a strike on the roll that it is about.
 * @param {FeedItem} item
 * @param {boolean} isOurs It happened at this world's table, or concerns the whole campaign.
 */
export async function announce({ entry, at, action, target, notices }, isOurs) {
  if (isOurs && notices.length > 0) await post(notices, {}, `${table().campaign} ${entry} ${at}`);
  if (action !== "strike" && action !== "restore") return;
  const rolled = game.messages.contents.findLast((message) => flagsOf(message).entry === target);
  await note(rolled, { struck: action === "strike" });
}

/**
 * Each player gets a button under it, which opens their part in the session's end.
 * @param {number} session
 */
export function callForParts(session) {
  const flags = { hardwon: { campaign: table().campaign, ending: session } };
  return post([`Session ${session} is ending. Give your own answers and dice.`], { flags });
}

/**
 * Tell the GMs, and perhaps one player. Foundry sends a whisper to every client and hides it there.
 * @param {string[]} lines
 * @param {{to?: string, once?: string, flags?: MessageFlags}} options
 */
export function whisper(lines, { to, once, flags } = {}) {
  const listeners = game.users.contents.filter((user) => user.isGM || user.id === to).map((user) => user.id);
  return post(
    lines,
    { whisper: listeners, flags: flags ? { hardwon: { campaign: table().campaign, ...flags } } : {} },
    once,
  );
}

/**
 * @param {ChatMessage | undefined} message It may have been deleted, even as we write.
 * @param {MessageFlags} flags
 */
export async function note(message, flags) {
  await message?.update({ flags: { hardwon: flags } }).catch(console.warn);
}

/**
 * @param {string[]} lines
 * @param {ChatMessage.CreateData} data
 * @param {string} [once] The same text gives the same message id, and Foundry keeps one message for an id.
 * @returns {Promise<string>} That id.
 */
async function post(lines, data, once) {
  const _id = once ? messageId(once) : foundry.utils.randomID();
  if (game.messages.has(_id)) return _id;
  const content = html("div.hardwon-notice", ...lines.map((line) => html("p", inert(line)))).outerHTML;
  await ChatMessage.create({ ...data, _id, content, speaker: { alias: "Hardwon" } }, { keepId: true }).catch(
    (error) => {
      if (!game.messages.has(_id)) throw error;
    },
  );
  return _id;
}

/**
 * Foundry and Game Aid turn text in square brackets into rolls and commands.
 * @param {string} text
 */
function inert(text) {
  return text.replaceAll("[", "［").replaceAll("]", "］");
}

/**
 * Sixteen characters, by the FNV-1a hash. A plain-http page has no `crypto.subtle`.
 * @param {string} text
 */
function messageId(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, "0");
}

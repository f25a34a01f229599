// What a player records from the window. It goes to the keeper as a whisper, because Foundry vouches for a message's
// author and not for a query's, and because a message waits while the keeper or Hardwon is away.

import { whisper } from "./chat.js";
import { characterOf, flagsOf } from "./table.js";

const ANSWER_MS = 10_000;

/** @param {string} character */
export function ownActor(character) {
  return game.actors.contents.find((actor) => actor.isOwner && characterOf(actor.id) === character);
}

/**
 * @param {string} character
 * @param {Step} step
 * @param {string} text What its preview called it.
 * @returns {Promise<string>} What became of it. A refusal is thrown.
 */
export async function sendToKeeper(character, step, text) {
  const actor = ownActor(character)?.id;
  if (!actor) throw new Error("No actor of yours is linked to this character.");
  const id = await whisper([text], { to: game.user.id, flags: { step: { ...step, actor } } });
  const answer = await answerTo(id);
  if (answer?.refused) throw new Error(answer.text);
  return answer?.text ?? "It waits in the chat, and is sent when Hardwon can be reached.";
}

/**
 * @param {string} id A message's.
 * @returns {Promise<MessageFlags["answer"]>}
 */
function answerTo(id) {
  const answer = () => flagsOf(game.messages.get(id)).answer;
  return new Promise((resolve) => {
    const settle = () => {
      clearTimeout(timer);
      Hooks.off("updateChatMessage", hook);
      resolve(answer());
    };
    const timer = setTimeout(settle, ANSWER_MS);
    const hook = Hooks.on("updateChatMessage", () => void (answer() && settle()));
    if (answer()) settle();
  });
}

// Players need no token and no way to the server: the keeper's browser looks things up for them.

import { server, table } from "./table.js";

/** All players have the same view of the campaign, so any name will do. */
export const ONLOOKER = "Foundry";

const AS_A_PLAYER = ["me", "roster", "tables", "sheet", "options", "requests", "ending", "preview"];
const AS_THE_GM = ["actions", "training", "quote"]; // they hold no secret, and a player would get only some
const RELAY_MS = 25_000;

export function answerQuestions() {
  CONFIG.queries["hardwon.ask"] = ({ route, params, player }) =>
    lookUp(route, params, player).then(
      (answer) => ({ answer }),
      (error) => ({ error: error.message }),
    );
}

/**
 * A query in a player's view. The GM's window uses it too, so a shared screen gives no mark away.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Fields} params
 * @param {string | null} [player] For what depends on whose character it is.
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, params = {}, player) {
  if (server()) return lookUp(route, params, player);
  const keeper = game.users.get(table().keeper);
  if (!keeper || keeper.isSelf) throw new Error("The GM has not connected Hardwon yet.");
  if (!keeper.active) throw new Error(`This window needs ${keeper.name} to be online. Your rolls are kept until then.`);
  const relayed = await keeper.query("hardwon.ask", { route, params, player }, { timeout: RELAY_MS });
  if ("error" in relayed) throw new Error(relayed.error);
  return /** @type {Answers[Route]} */ (relayed.answer);
}

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Fields} params
 * @param {string | null} [player]
 * @returns {Promise<Answers[Route]>}
 */
async function lookUp(route, params, player) {
  const hardwon = server();
  if (!hardwon) throw new Error("The GM's browser is not connected to Hardwon.");
  if (AS_THE_GM.includes(route)) return hardwon.get(route, params);
  if (!AS_A_PLAYER.includes(route)) throw new Error(`Players can't ask for ${route}.`);
  return hardwon.asPlayer(player || ONLOOKER).get(route, params);
}

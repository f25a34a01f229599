// Players need no token and no way to the server: the keeper's browser looks things up for them.

import { server, table } from "./table.js";

/** All players have the same view, so any name will do. */
export const ONLOOKER = "Foundry";

const OPEN_ROUTES = ["me", "party", "sheets", "options", "quote", "actions"];
const RELAY_MS = 25_000;

export function answerQuestions() {
  CONFIG.queries["hardwon.ask"] = ({ route, params }) =>
    lookUp(route, params).then(
      (answer) => ({ answer }),
      (error) => ({ error: error.message }),
    );
}

/**
 * A query in a player's view. The GM's window uses it too, so a shared screen gives no mark away.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Fields} params
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, params = {}) {
  if (server()) return lookUp(route, params);
  const keeper = game.users.get(table().keeper);
  if (!keeper || keeper.isSelf) throw new Error("The GM has not connected Hardwon yet.");
  if (!keeper.active) throw new Error(`This window needs ${keeper.name} to be online. Your rolls are kept until then.`);
  const relayed = await keeper.query("hardwon.ask", { route, params }, { timeout: RELAY_MS });
  if ("error" in relayed) throw new Error(relayed.error);
  return /** @type {Answers[Route]} */ (relayed.answer);
}

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Fields} params
 */
async function lookUp(route, params) {
  const hardwon = server();
  if (!hardwon) throw new Error("The GM's browser is not connected to Hardwon.");
  if (!OPEN_ROUTES.includes(route)) throw new Error(`Players can't ask for ${route}.`);
  // A player may price only their own character's training. A price holds no secret, so it is asked for as the GM.
  return (route === "quote" ? hardwon : hardwon.asPlayer(ONLOOKER)).get(route, params);
}

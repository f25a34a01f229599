// Stamping a roll's message, in the roller's browser: only there are the system's details and the roll mode known.

import { seating } from "./sessions.js";
import { readGurps, SWITCHES } from "./systems/gurps.js";
import { carriedStamp, carryStamp, notedMode, readTwilight } from "./systems/twilight.js";
import { characterOf, table } from "./table.js";

/** @type {Record<string, ((message: ChatMessage) => Rolled | null) | undefined>} */
const READERS = { gurps: readGurps, t2k4e: readTwilight };

export function recordsRolls() {
  return game.system.id in READERS;
}

/** What an actor's owner can turn on for all its rolls. */
export function rollSwitches() {
  return game.system.id === "gurps" ? SWITCHES : [];
}

/**
 * @param {ChatMessage} message One that is about to be created.
 * @param {Fields} options
 */
export function stampRoll(message, options) {
  const rolled = message.rolls.length > 0 && !message.flags.hardwon && READERS[game.system.id]?.(message);
  if (!rolled || !characterOf(rolled.actor)) return;
  const isTwilight = game.system.id === "t2k4e";
  const first = isTwilight && carriedStamp(message);
  const roll = first
    ? { ...first, pushed: rolled.outcome }
    : {
        ...rolled,
        ...stakes(message, isTwilight ? notedMode(message) : options, game.user),
        session: seating().sessions[characterOf(rolled.actor) ?? ""],
        at: Date.now(),
        key: foundry.utils.randomID(),
        coached: Boolean(game.actors.get(rolled.actor)?.flags.hardwon?.coached),
      };
  message.updateSource({ flags: { hardwon: { campaign: table().campaign, roll } } });
  if (isTwilight) carryStamp(message, roll);
}

/**
 * A message doesn't store its mode, and a lone GM's private roll is whispered just like a Self Roll.
 * @param {{blind: boolean, whisper: (string | null)[]}} message
 * @param {Fields} options Foundry 13 passes a `rollMode` such as "selfroll", and 14 a `messageMode` such as "self".
 * @param {{id: string | null, isGM: boolean}} roller
 * @returns {Pick<Stamp, "practice" | "audience">}
 */
export function stakes({ blind, whisper }, options, roller) {
  const mode = String(options.messageMode ?? options.rollMode ?? "").replace(/roll$/, "");
  if (blind || mode === "blind") return { practice: false, audience: "nobody" };
  const toSelfAlone = whisper.length === 1 && whisper[0] === roller.id && !roller.isGM;
  const practice = mode ? mode === "self" : toSelfAlone;
  return { practice, audience: practice || mode === "gm" || whisper.length > 0 ? "roller" : "table" };
}

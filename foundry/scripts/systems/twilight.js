// Twilight: 2000. A roll knows its actor and its weapon, but its skill only by a title in the roller's language.

/** The system leaves the actor out of a roll for Coolness Under Fire, so we pass it on. */
export function nameCoolnessRollers() {
  const { roller } = game.t2k4e;
  const { cufCheck } = roller;
  roller.cufCheck = function (options) {
    /** @param {Fields} check */
    const taskCheck = (check) => this.taskCheck({ ...check, actor: options?.actor });
    return cufCheck.call(Object.create(this, { taskCheck: { value: taskCheck } }), options);
  };
}

/** `Roll#toMessage` turns the roll mode into a whisper and passes it no further, so we note it on the roll. */
export function noteRollModes() {
  const { prototype } = /** @type {{prototype: YearZeroRoll}} */ (/** @type {unknown} */ (foundry.dice.Roll));
  const { toMessage } = prototype;
  prototype.toMessage = function (data, options) {
    const mode = options?.messageMode ?? options?.rollMode;
    if (this.options.actorId) this.options.hardwonMode = mode && mode !== "roll" ? mode : chatMode();
    return toMessage.call(this, data, options);
  };
}

/** The mode that the chat's own selector shows. Foundry 14 renames the setting. */
function chatMode() {
  const name = game.release.generation >= 14 ? "messageMode" : "rollMode";
  return game.settings.get("core", /** @type {"rollMode"} */ (name));
}

/** @param {ChatMessage} message */
export function notedMode(message) {
  return { messageMode: diceOf(message).options.hardwonMode };
}

/**
 * @param {ChatMessage} message
 * @returns {Rolled | null}
 */
export function readTwilight(message) {
  const { options, baseSuccessQty } = diceOf(message);
  const actor = game.actors.get(options.actorId ?? ""); // the speaker is whoever the roller has selected
  if (!actor) return null;
  const title = (options.name ?? "").replace(` (${actor.name})`, "");
  const weaponSkill = foundry.utils.getProperty(actor.items.get(options.itemId ?? "") ?? {}, "system.skill");
  const titles = { ...CONFIG.T2K4E.skills, ...CONFIG.T2K4E.attributes, cuf: "T2K4E.Dialog.CuF.CoolnessUnderFire" };
  const key = [...Object.entries(titles), ["stamina", "T2K4E.ActorSheet.RadiationRoll"]].find(
    ([each, label]) => each !== "none" && (each === weaponSkill || game.i18n.localize(label) === title),
  )?.[0];
  return {
    actor: actor.id,
    outcome: baseSuccessQty > 0 ? "success" : "failure", // ammo dice don't count
    name: key ? inWords(key) : title || "An unnamed roll",
  };
}

/**
 * A push deletes the message and posts a new one. Only the dice's options carry over, so the stamp rides there.
 * @param {ChatMessage} message
 * @param {Stamp} stamp
 */
export function carryStamp(message, stamp) {
  diceOf(message).options.hardwon = stamp;
  message.updateSource({ rolls: message.rolls.map((roll) => JSON.stringify(roll)) });
}

/** @param {ChatMessage} message */
export function carriedStamp(message) {
  return diceOf(message).options.hardwon;
}

/** @param {ChatMessage} message */
function diceOf(message) {
  return /** @type {YearZeroRoll} */ (/** @type {unknown} */ (message.rolls[0]));
}

/**
 * "closeCombat" is Close Combat, and "agl" is AGL.
 * @param {string} key
 */
function inWords(key) {
  return key.length === 3 ? key.toUpperCase() : key[0].toUpperCase() + key.slice(1).replace(/[A-Z]/g, " $&");
}

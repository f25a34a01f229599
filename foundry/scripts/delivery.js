// Sending one job. Each request has a key, so a job that is sent twice is recorded once.

import { whisper } from "./chat.js";
import * as outbox from "./outbox.js";
import { traitOf } from "./placing.js";
import { Refusal } from "./server.js";
import { characterOf, flagsOf, table } from "./table.js";

/** @import { Server } from "./server.js" */

const CLOCKS_DIFFER_MS = 60_000;

/**
 * @param {Server} hardwon
 * @param {Job} job
 * @returns {Promise<MessageFlags>} What to note on the job's message.
 */
export async function deliver(hardwon, job) {
  const character = characterOf(job.actor);
  if (!character) throw new Error("The actor is no longer linked to a character.");
  if (job.task === "roll") return record(hardwon, job, character);
  const sheet = await hardwon.get("sheet", { character });
  if (job.task === "step") return perform(asAuthor(hardwon, job, sheet), job);
  const asker = job.vouched ? hardwon : asAuthor(hardwon, job, sheet);
  if (job.task === "sheet") return reconcile(hardwon, asker, job, sheet);
  try {
    return await strike(asker, job.entry, job.id);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await whisper([error.message], { to: job.author, once: job.id });
    return { strike: null };
  }
}

/**
 * @param {Server} hardwon
 * @param {number} entry
 * @param {string} key
 * @returns {Promise<MessageFlags>}
 */
export async function strike(hardwon, entry, key) {
  await hardwon.do("strike", { entry, key }).catch((error) => {
    if (!(error instanceof Refusal && error.codes.includes("duplicate"))) throw error;
  });
  return { strike: null, struck: true };
}

/**
 * @param {Server} hardwon
 * @param {Job & {task: "roll"}} job
 * @param {string} character
 * @returns {Promise<MessageFlags>}
 */
async function record(hardwon, job, character) {
  const { roll, author, placement } = job;
  const trait = placement?.trait ?? traitOf(roll, table().aliases);
  if (trait === null) return { skipped: true };

  const { key, outcome, practice, pushed } = roll;
  const blind = roll.audience !== "table";
  const fields = {
    character,
    trait,
    kind: placement?.kind,
    outcome,
    practice,
    blind,
    coached: roll.coached || undefined,
  };
  const { session, isLate } = await timing(hardwon, job, character);
  const isAsked = isLate && !job.vouched; // a player's late roll becomes a request
  if (isAsked && pushed)
    throw new Error(`This push arrived after session ${session} had ended. Record counts it there.`);
  const sender = isAsked ? asAuthor(hardwon, job, await hardwon.get("sheet", { character })) : hardwon;
  // For a push this records nothing new, and tells us the entry to amend.
  const { entry, status, notices } = await sender.do("roll", { ...fields, session, key });
  if (status === "pending") return { entry, pending: true };
  if (pushed && pushed !== outcome)
    await hardwon.do("amend", { entry, fields: { outcome: pushed }, key: `${key}-pushed` });
  // The table's feed leaves these out.
  if (blind && notices.length > 0)
    await whisper(notices, { to: roll.audience === "roller" ? author : undefined, once: key });
  return { entry };
}

/**
 * The session that a roll was made in, and whether that had ended when the roll was first sent. A key is its sender's
 * own, so the job keeps that answer, and every retry has the same sender.
 * @param {Server} hardwon
 * @param {Job & {task: "roll"}} job
 * @param {string} character
 */
async function timing(hardwon, job, character) {
  const { session, at = 0 } = job.roll;
  if (job.timing || !session) return job.timing ?? { session, isLate: false };
  const open = (await hardwon.get("tables")).find(({ seated }) => character in seated);
  // The roller's browser knows only the sessions that the keeper has heard of.
  const isCurrent = open && (open.session === session || Date.parse(open.started_at) + CLOCKS_DIFFER_MS < at);
  const found = { session: isCurrent ? open.session : session, isLate: !isCurrent };
  if (outbox.holds(job)) outbox.keep(Object.assign(job, { timing: found }));
  return found;
}

/**
 * @param {Server} player
 * @param {Job & {task: "step"}} job
 * @returns {Promise<MessageFlags>}
 */
async function perform(player, { id, step }) {
  try {
    const { text, status } = await player.do(step.action, { ...step.fields, key: id });
    const pending = status === "pending";
    return { answer: { text: pending ? `${text}. It waits for the GM.` : text }, pending };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { answer: { text: error.message, refused: true } };
  }
}

/**
 * @param {Server} hardwon
 * @param {Server} asker
 * @param {Job} job
 * @param {Sheet} sheet
 * @returns {Promise<MessageFlags>}
 */
async function reconcile(hardwon, asker, job, sheet) {
  const text = flagsOf(game.messages.get(job.message)).sheet?.text;
  if (!text) throw new Error("The message that held the file was deleted. Import the actor again.");
  const receipt = await asker.importSheet(text, {
    character: sheet.id,
    key: job.id,
    renamed: String(Boolean(job.renamed)),
  });
  const lines =
    receipt.status === "pending"
      ? [`${sheet.name}'s sheet waits for the GM's approval in Hardwon.`]
      : (await hardwon.get("findings"))
          .filter((finding) => finding.character === sheet.name)
          .map((finding) => finding.message);
  await whisper(lines.length > 0 ? lines : [`${sheet.name}'s sheet agrees with Hardwon.`], {
    to: job.author,
    once: job.id,
  });
  return { sheet: null };
}

/**
 * What a player asks for is judged by a player's rights. Whoever owns the actor is its character's player.
 * @param {Server} hardwon
 * @param {Job} job
 * @param {Sheet} sheet
 */
function asAuthor(hardwon, job, sheet) {
  const author = game.users.get(job.author);
  if (author?.isGM) return hardwon;
  const owns = author && game.actors.get(job.actor)?.testUserPermission(author, "OWNER");
  return hardwon.asPlayer((owns && sheet.player) || (author?.name ?? "A former player"));
}

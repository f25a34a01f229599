// What the server hasn't taken yet. Chat messages hold the same, but one may be deleted before it is sent.
// Each job has a key of its own in the browser's storage, so that tabs share them and never overwrite another.

import { flagsOf, table } from "./table.js";

let latest = 0;

function prefix() {
  return `hardwon.outbox.${game.world.id}.${table().campaign}.`;
}

/** @returns {Job[]} Oldest first. */
export function jobs() {
  const ours = prefix();
  return Object.entries(localStorage)
    .filter(([key]) => key.startsWith(ours))
    .map(([, job]) => JSON.parse(job))
    .sort((one, other) => one.order - other.order);
}

/** @param {Job} job */
export function keep(job) {
  latest = Math.max(latest + 1, Date.now());
  localStorage.setItem(prefix() + job.id, JSON.stringify({ order: latest, ...job }));
}

/**
 * Whether the job still stands as it was. A push may have replaced it while it was being sent.
 * @param {Job} job
 */
export function holds(job) {
  return jobs().some((each) => each.id === job.id && each.message === job.message);
}

/** @param {Job} job */
export function drop(job) {
  if (holds(job)) localStorage.removeItem(prefix() + job.id);
}

/**
 * Make the outbox agree with a message.
 * @param {ChatMessage} message
 */
export function collect(message) {
  const wanted = jobOf(message);
  for (const job of jobs()) if (job.message === message.id && job.id !== wanted?.id) drop(job);
  if (wanted && !holds(wanted)) keep(wanted);
}

/**
 * @param {ChatMessage} message
 * @returns {Job | undefined}
 */
function jobOf(message) {
  const { roll, sheet, step, answer, strike, entry, skipped } = flagsOf(message);
  const from = { message: message.id ?? "", author: message.author?.id ?? "" };
  if (skipped) return undefined;
  if (sheet) return { ...from, task: "sheet", id: from.message, actor: sheet.actor };
  if (step && !answer) return { ...from, task: "step", id: from.message, actor: step.actor, step };
  if (roll && !entry) return { ...from, task: "roll", id: roll.key, actor: roll.actor, roll };
  if (roll && entry && strike) return { ...from, task: "strike", id: strike, actor: roll.actor, entry };
  return undefined;
}

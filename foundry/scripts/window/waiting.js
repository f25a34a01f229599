// What hasn't reached Hardwon: the queue while it is away, and whatever the GM must place or leave out.

import { note } from "../chat.js";
import { button, html } from "../html.js";
import * as outbox from "../outbox.js";
import { aliasKey, fullName, sameKey, sameName } from "../placing.js";
import { ask } from "../relay.js";
import { characterOf, forget, remember } from "../table.js";
import { field, filled, form, section, select, suggestingField, tick } from "./forms.js";

/** @import { Advancement } from "./advancement.js" */

/** @param {Advancement} app */
export async function waitingTab(app) {
  const { trouble } = app.courier;
  const [stuck, queued] = [true, false].map((wanted) => outbox.jobs().filter((job) => Boolean(job.problem) === wanted));
  const unplaced = new Set(trouble ? [] : stuck.filter((job) => job.unplaced).map((job) => characterOf(job.actor)));
  const [actions, sheets] = await Promise.all([
    unplaced.size > 0 ? ask("actions") : [],
    Promise.all([...unplaced].flatMap((character) => (character ? [ask("sheet", { character })] : []))),
  ]);
  const kinds = actions.find(({ action }) => action === "roll")?.choices.kind ?? {};
  /** @param {Job} job */
  const traits = (job) => {
    const sheet = sheets.find(({ id }) => id === characterOf(job.actor));
    return Object.entries(sheet?.traits ?? {}).flatMap(([name, { kind }]) => (kind in kinds ? [name] : []));
  };
  return [
    trouble && html("p.hardwon-warning", `${trouble} Rolls are kept, and sent when it is back.`),
    stuck.length + queued.length === 0 && html("p", "Nothing is waiting."),
    stuck.length > 1 &&
      html(
        "div.hardwon-row",
        button("Try all again", () => app.attempt(async () => retry(app, stuck))),
        button("Leave all out", () => app.attempt(() => leaveOut(app, stuck))),
      ),
    ...stuck.map((job) => section(title(job), html("p", job.problem), settling(app, job, traits(job), kinds))),
    queued.length > 0 && section("Queued", html("ul", ...queued.map((job) => html("li", title(job))))),
  ];
}

/** @param {Job} job */
function title(job) {
  const who = game.actors.get(job.actor)?.name ?? "A deleted actor";
  if (job.task === "roll") return `${who} rolls ${aliasKey(job.roll).name}: ${job.roll.pushed ?? job.roll.outcome}`;
  if (job.task === "step") return `Something that ${who}'s player sent from the window`;
  return job.task === "sheet" ? `${who}'s imported sheet` : `Striking a roll of ${who}'s`;
}

/**
 * @param {Advancement} app
 * @param {Job} job
 * @param {string[]} traits
 * @param {Choices} kinds
 */
function settling(app, job, traits, kinds) {
  const roll = job.task === "roll" && job.unplaced ? job.roll : undefined;
  /** @param {FormData} data */
  const settle = async (data) => {
    const { trait, kind, always, renamed, skip } = filled(data);
    const alike = roll && always ? await answerFor(roll, skip ? null : trait) : [job];
    if (skip) return leaveOut(app, alike);
    retry(
      app,
      alike.map((each) => ({
        ...each,
        vouched: true,
        renamed: renamed ? true : each.renamed,
        placement: roll ? { trait, kind } : each.placement,
      })),
    );
  };
  return form(
    job.message,
    (data) => app.attempt(() => settle(data)),
    roll &&
      html(
        "div.hardwon-fields",
        suggestingField("trait", "It counts for", traits, job.placement?.trait ?? roll.name, {
          id: `hardwon-${job.message}`,
          required: true,
        }),
        field("If that is new, it is a", select("kind", { "": "", ...kinds }, job.placement?.kind)),
      ),
    job.renamed === false && tick("renamed", "Renamed"),
    roll && tick("always", `The same for every roll of ${aliasKey(roll).name}`, { checked: true }),
    html(
      "div.hardwon-row",
      html("button", "Record"),
      html("button", { name: "skip", value: "yes", formNoValidate: true }, "Leave out"),
    ),
  );
}

/**
 * Keep the GM's answer about a name.
 * @param {Rolled} roll
 * @param {string | null} trait
 * @returns {Promise<Job[]>} The rolls that waited for it.
 */
async function answerFor(roll, trait) {
  const key = aliasKey(roll);
  const rightAsItIs = trait !== null && sameName(trait, fullName(roll));
  await (rightAsItIs ? forget(key) : remember({ ...key, trait }));
  return outbox.jobs().filter((job) => job.unplaced && job.task === "roll" && sameKey(aliasKey(job.roll), key));
}

/**
 * @param {Advancement} app
 * @param {Job[]} jobs
 */
function retry(app, jobs) {
  for (const job of jobs.filter(outbox.holds)) outbox.keep({ ...job, problem: undefined, unplaced: undefined });
  app.courier.wake();
}

/**
 * @param {Advancement} app
 * @param {Job[]} jobs
 */
async function leaveOut(app, jobs) {
  for (const job of jobs) {
    await note(
      game.messages.get(job.message),
      job.task === "strike" ? { strike: null } : { skipped: true, sheet: null },
    );
    outbox.drop(job);
  }
  app.courier.wake();
}

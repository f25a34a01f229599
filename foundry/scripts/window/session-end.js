// The form that ends a session: the game's questions in the rulebook's order, with what the players have answered.

import { callForParts } from "../chat.js";
import { button, html } from "../html.js";
import { jobs } from "../outbox.js";
import { field, form, select, tick, ticks } from "./forms.js";
import { isDone, rolledIn } from "./own-part.js";

/** @import { Advancement } from "./advancement.js" */

/**
 * @param {Advancement} app
 * @param {OpenTable} ours
 */
export async function endForm(app, { session, table, seated }) {
  const { hardwon } = app;
  const [prompts, { asked, parts }] = await Promise.all([
    hardwon.get("prompts", { table }),
    hardwon.get("ending", { session }),
  ]);
  const yeses = Object.fromEntries(parts.map((part) => [part.id, part.answers ?? []]));

  /** @param {FormData} data */
  const review = async (data) => {
    if (jobs().some((job) => job.task === "roll"))
      throw new Error("Some rolls are not recorded yet. Settle them under Waiting first.");
    const answers = prompts.map((prompt) => [prompt.field, answer(prompt, data, Object.keys(seated), yeses)]);
    return app.recorder.propose({ action: "end-session", fields: { ...Object.fromEntries(answers), table } });
  };
  const askPlayers = async () => {
    await hardwon.askPlayers(session);
    await callForParts(session);
    return "The players are asked, here and on their phones.";
  };
  return form(
    "end",
    (data) => app.attempt(() => review(data)),
    parts.length > 0 && !asked && button("Ask the players for their part", () => app.attempt(askPlayers)),
    parts.length > 0 && asked && html("ul", ...parts.map(partRow)),
    ...prompts.map((prompt) => question(prompt, seated, yeses)),
    html("button", "End the session"),
  );
}

/** @param {Part} part */
function partRow(part) {
  const who = html("div", part.character, html("small", rolledIn(part)));
  return html("li", who, html("div", isDone(part) ? "Ready" : "Not yet"));
}

/**
 * @param {Prompt} prompt
 * @param {Choices} seated
 * @param {Record<string, string[]>} yeses Each player's own, by character.
 */
function question({ field: name, style, question: asked, choices, suggested, note }, seated, yeses) {
  const chosen = Array.isArray(suggested) ? suggested : [];
  /** @param {[string, string]} choice */
  const gridRow = ([key, text]) => {
    const agreeing = Object.keys(yeses).filter((character) => yeses[character].includes(key));
    return ticks(text, `${name} ${key}`, seated, agreeing);
  };
  const controls = {
    text: () => field(asked, html("input", { type: "text", name })),
    "yes-no": () => tick(name, asked, { defaultChecked: Boolean(suggested) }),
    "one-of": () => field(asked, select(name, choices ?? {}, suggested)),
    "some-of": () => ticks(asked, name, choices ?? {}, chosen),
    characters: () => ticks(asked, name, seated, chosen),
    grid: () => html("div", html("b", asked), ...Object.entries(choices ?? {}).map(gridRow)),
    dice: () => html("p", asked, html("small", "The review has a box for each die.")),
  };
  return html("div", controls[style](), note && html("small", note));
}

/**
 * A grid names only those whose ticks the GM changed, so that an answer which arrives during the review still counts.
 * @param {Prompt} prompt
 * @param {FormData} data
 * @param {string[]} seated
 * @param {Record<string, string[]>} yeses
 */
function answer({ field: name, style, choices }, data, seated, yeses) {
  if (style === "yes-no") return data.has(name);
  if (style === "some-of" || style === "characters") return data.getAll(name);
  if (style !== "grid") return data.get(name) || undefined;
  const changed = seated.flatMap((character) => {
    const ticked = Object.keys(choices ?? {}).filter((key) => data.getAll(`${name} ${key}`).includes(character));
    return String(ticked.toSorted()) === String(yeses[character]?.toSorted() ?? []) ? [] : [[character, ticked]];
  });
  return Object.fromEntries(changed);
}

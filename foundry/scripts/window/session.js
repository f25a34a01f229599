// The GM starts and ends the session, and lets time pass. The server says what a session's end asks.

import { button, html } from "../html.js";
import { jobs } from "../outbox.js";
import { recordsRolls } from "../rolls.js";
import { characterOf } from "../table.js";
import { field, filled, form, section, select, tick } from "./forms.js";

/** @import { Advancement } from "./advancement.js" */

/** @param {Advancement} app */
export async function sessionTab(app) {
  const { hardwon } = app;
  const [party, sheets, actions] = await Promise.all([
    hardwon.get("party"),
    hardwon.get("sheets"),
    hardwon.get("actions"),
  ]);
  const names = sheets.filter((sheet) => sheet.status !== "retired").map((sheet) => sheet.name);
  const downtime = actions.find(({ action }) => action === "downtime");
  const unlinked = game.actors.contents.filter((actor) => actor.hasPlayerOwner && !characterOf(actor.id));
  return [
    recordsRolls() &&
      unlinked.length > 0 &&
      html(
        "p.hardwon-warning",
        `Not linked under Setup, so their rolls aren't recorded: ${unlinked.map((actor) => actor.name).join(", ")}`,
      ),
    party.in_session ? await openSession(app, party, names) : section("No session is open", startForm(app, names)),
    downtime && "weeks" in downtime.body.properties && section("Downtime", downtimeForm(app, names)),
  ];
}

/**
 * @param {Advancement} app
 * @param {string[]} names
 */
function startForm(app, names) {
  return form(
    "start",
    (data) => app.attempt(() => app.record("start-session", { present: data.getAll("present") })),
    ticks("Who is here?", "present", labelled(names), names),
    html("button", "Start the session"),
  );
}

/**
 * @param {Advancement} app
 * @param {Answers["party"]} party
 * @param {string[]} names
 */
async function openSession(app, { session, present }, names) {
  const prompts = await app.hardwon.get("prompts");
  /** @param {FormData} data */
  const end = async (data) => {
    // A roll that is recorded after this would count for the next session.
    if (jobs().some((job) => job.task === "roll"))
      throw new Error("Some rolls are not recorded yet. Settle them under Waiting first.");
    return app.record(
      "end-session",
      Object.fromEntries(prompts.map((prompt) => [prompt.field, answer(prompt, data, present)])),
    );
  };
  /** @param {string} character */
  const attend = (character) =>
    button(`${character} joins`, () => app.attempt(() => app.record("attend", { character })));
  return section(
    `Session ${session}`,
    html(
      "div.hardwon-row",
      html("p", `Here: ${present.join(", ") || "nobody"}`),
      ...names.filter((name) => !present.includes(name)).map(attend),
    ),
    form(
      "end",
      (data) => app.attempt(() => end(data)),
      ...prompts.map((prompt) => question(prompt, present)),
      html("button", "End the session"),
    ),
  );
}

/**
 * @param {Prompt} prompt
 * @param {string[]} present
 */
function question({ field: name, style, question: asked, choices, suggested, note }, present) {
  const chosen = Array.isArray(suggested) ? suggested : [];
  const controls = {
    text: () => field(asked, html("input", { type: "text", name })),
    "yes-no": () => tick(name, asked, { checked: Boolean(suggested) }),
    "one-of": () => field(asked, select(name, choices ?? {}, suggested)),
    "some-of": () => ticks(asked, name, choices ?? {}, chosen),
    characters: () => ticks(asked, name, labelled(present), chosen),
    grid: () =>
      html(
        "div",
        html("b", asked),
        ...Object.entries(choices ?? {}).map(([key, text]) => ticks(text, `${name} ${key}`, labelled(present), [])),
      ),
    dice: () =>
      html(
        "p",
        `${asked} `,
        html("small", "Hardwon rolls these. To use the table's own dice, end the session on its page."),
      ),
  };
  return html("div", controls[style](), note && html("small", note));
}

/**
 * @param {Prompt} prompt
 * @param {FormData} data
 * @param {string[]} present
 */
function answer({ field: name, style, choices }, data, present) {
  if (style === "yes-no") return data.has(name);
  if (style === "some-of" || style === "characters") return data.getAll(name);
  if (style !== "grid") return data.get(name) || undefined;
  /** @param {string} character */
  const yeses = (character) =>
    Object.keys(choices ?? {}).filter((key) => data.getAll(`${name} ${key}`).includes(character));
  return Object.fromEntries(present.map((character) => [character, yeses(character)]));
}

/**
 * @param {Advancement} app
 * @param {string[]} names
 */
function downtimeForm(app, names) {
  /** @param {FormData} data */
  const pass = (data) => {
    const { length, unit } = filled(data);
    return app.record("downtime", { [unit]: Number(length), characters: data.getAll("characters") });
  };
  return form(
    "downtime",
    (data) => app.attempt(() => pass(data)),
    html(
      "div.hardwon-fields",
      field("How long", html("input", { type: "number", name: "length", min: 0, step: "any", required: true })),
      field("In", select("unit", labelled(["weeks", "days"]))),
    ),
    ticks("Who has time to study?", "characters", labelled(names), names),
    html("button", "Log the downtime"),
  );
}

/**
 * @param {string} legend
 * @param {string} name
 * @param {Choices} choices
 * @param {unknown[]} chosen
 */
function ticks(legend, name, choices, chosen) {
  const boxes = Object.entries(choices).map(([value, label]) =>
    tick(name, label, { value, checked: chosen.includes(value) }),
  );
  return html("fieldset", html("legend", legend), ...boxes);
}

/** @param {string[]} names */
function labelled(names) {
  return Object.fromEntries(names.map((name) => [name, name]));
}

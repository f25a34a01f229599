// The price of training any skill. The GM starts the course here.

import { button, counted, figure, html } from "../html.js";
import { ask } from "../relay.js";
import { server } from "../table.js";
import { field, filled, folded, form, section, select, tick, traitField } from "./forms.js";

/** @import { Advancement } from "./advancement.js" */

const USUAL = ["settlement", "intensity", "points"];
const RARE = [
  "teacher_level",
  "price_factor",
  "kind",
  "attribute",
  "difficulty",
  "m_level",
  "member",
  "introduced",
  "book_learning",
];

/** @param {Advancement} app */
export async function trainingTab(app) {
  const [{ sheet, menu }, actions] = await Promise.all([app.chosen(), ask("actions")]);
  const train = actions.find(({ action }) => action === "train");
  if (!train) throw new Error("This game has no training.");
  const asked = app.pricing;
  const [purchases, prices] = await Promise.all([
    ask("options", { character: sheet.id }),
    asked &&
      ask("quote", { ...asked, character: sheet.id }).then(
        (quotes) => priceList(app, quotes),
        (error) => [html("p.hardwon-warning", error.message)],
      ),
  ]);
  /** @param {string[]} names */
  const controls = (names) => html("div.hardwon-fields", ...names.map((name) => control(train, name, asked?.[name])));
  return [
    menu,
    form(
      "training",
      (data) => app.attempt(async () => void (app.pricing = filled(data))),
      traitField(
        "hardwon-trainable",
        "Skill, Path or spell",
        purchases.map(({ trait }) => trait),
        asked?.trait,
      ),
      controls(USUAL),
      folded("Memberships, teachers and new skills", controls(RARE)),
      html("button", "Show prices"),
    ),
    ...(prices || []),
  ];
}

/**
 * A field of `train`, as the server describes it.
 * @param {ActionView} train
 * @param {string} name
 * @param {unknown} value
 */
function control(train, name, value) {
  const schema = train.body.properties[name];
  const { type, enum: values } = schema.anyOf?.[0] ?? schema;
  const label = name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
  if (type === "boolean")
    return tick(name, label, { value: "true", checked: Boolean(value), title: schema.description });
  const choices = train.choices[name] ?? (values && Object.fromEntries(values.map((each) => [each, each])));
  const input = choices
    ? select(name, { "": "default", ...choices }, value)
    : html("input", { type: "text", name, value: value ?? "" });
  return field(label, Object.assign(input, { title: schema.description }));
}

/**
 * @param {Advancement} app
 * @param {Quote[]} quotes
 */
function priceList(app, quotes) {
  /** @param {Quote} quote */
  const openRow = ({ way, action, fields, details }) => {
    const { teacher, hours, calendar, fee, months, paid_in } = details;
    const price = fee ? `$${figure(fee)}` : paid_in ? `paid in ${paid_in}` : "free";
    const terms = [
      `${counted(hours, "hour")} over ${calendar}`,
      teacher,
      months && `${counted(months, "month")} of spare pay`,
    ];
    const start = () => app.attempt(() => app.record(action, fields).then((text) => ((app.pricing = null), text)));
    return html(
      "li",
      html("div", html("b", way), `: ${price}`, html("small", terms.filter(Boolean).join(" · "))),
      server() && button("Start", start, { ariaLabel: `Start: ${way}` }),
    );
  };
  /** @param {Quote} quote */
  const closedRow = ({ way, reasons }) =>
    html("li.hardwon-closed", html("div", html("b", way), ...reasons.map((why) => html("small", why.message))));
  const rows = [
    ...quotes.filter((quote) => !quote.reasons.length).map(openRow),
    ...quotes.filter((quote) => quote.reasons.length).map(closedRow),
  ];
  return [section("Ways to learn it", html("ul", ...rows))];
}

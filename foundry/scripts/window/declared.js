// The controls for an action's fields, from Hardwon's own description of them.

import { html } from "../html.js";
import { characterTicks, field, filled, folded, select, suggestingField, tick, ticks } from "./forms.js";

const NESTED_ROLES = ["dice", "traits", "document"];

/**
 * @typedef {object} Context
 * @property {RosterRow[]} [roster] Who can be ticked in a list of characters.
 * @property {Record<string, string[]>} [names] What to suggest for a role, such as the traits on the sheet.
 * @property {Fields} [values] What the controls start with.
 */

/**
 * The fields that the window can draw, without those that it fills in itself. Maps and groups need the web table.
 * @param {ActionView} action
 * @param {string[]} given
 */
export function drawable({ fields, choices }, given) {
  /** @param {FieldView} declared */
  const canDraw = ({ name, shape, role }) =>
    ["one", "list"].includes(shape) && !NESTED_ROLES.includes(role) && (role !== "account" || name in choices);
  return fields.filter((each) => !given.includes(each.name) && canDraw(each));
}

/**
 * @param {ActionView} action
 * @param {FieldView[]} fields
 * @param {Context} context
 * @param {(field: FieldView) => boolean} isRare
 */
export function controls(action, fields, context, isRare = (each) => each.rare) {
  /** @param {FieldView[]} some */
  const grid = (some) => html("div.hardwon-fields", ...some.map((each) => control(action, each, context)));
  const rare = fields.filter(isRare);
  const title = rare.length > 4 ? "More" : rare.map(({ label }) => label).join(", ");
  return [grid(fields.filter((each) => !isRare(each))), rare.length > 0 && folded(title, grid(rare))];
}

/**
 * @param {ActionView} action
 * @param {FieldView} declared
 * @param {Context} context
 */
function control(action, declared, { roster = [], names = {}, values = {} }) {
  const { name, label, help: title, required, shape, role, item } = declared;
  const value = values[name] ?? declared.default;
  const fixed = (item ?? declared).choices;
  const choices = action.choices[name] ?? (fixed.length > 0 && Object.fromEntries(fixed.map((each) => [each, each])));
  if (shape === "list") {
    const chosen = Array.isArray(value) ? value : [];
    if (item?.role === "character") return characterTicks(label, name, roster, chosen);
    return choices && ticks(label, name, choices, chosen);
  }
  if (role === "yes-no") return tick(name, label, { defaultChecked: Boolean(value), title });
  if (choices) return field(label, Object.assign(select(name, { "": "", ...choices }, value), { title, required }));
  return suggestingField(name, label, names[role] ?? [], value, { title, required });
}

/**
 * What a form holds. A list of characters is sent even when it is empty, since leaving it out would mean everyone.
 * @param {FieldView[]} fields
 * @param {FormData} data
 * @returns {Fields}
 */
export function valuesOf(fields, data) {
  const texts = filled(data);
  /** @param {FieldView} declared */
  const valueOf = ({ name, shape, role, item, default: usual }) => {
    if (shape === "list") return data.has(name) || item?.role === "character" ? data.getAll(name) : undefined;
    if (role === "yes-no") return data.has(name) === Boolean(usual) ? undefined : data.has(name);
    return texts[name];
  };
  return Object.fromEntries(fields.map((each) => [each.name, valueOf(each)]).filter(([, each]) => each !== undefined));
}

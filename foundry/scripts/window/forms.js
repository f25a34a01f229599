// The window's controls.

import { html } from "../html.js";

/** @import { Child } from "../html.js" */

const MOST_LISTED = 10;

/**
 * @param {string} name Unique in the window.
 * @param {(data: FormData) => unknown} submit
 * @param {Child[]} children
 */
export function form(name, submit, ...children) {
  const element = /** @type {HTMLFormElement} */ (html("form", { name, autocomplete: "off" }, ...children));
  element.onsubmit = (event) => {
    event.preventDefault();
    submit(new FormData(element, event.submitter));
  };
  return element;
}

/**
 * @param {string} label
 * @param {Child[]} controls
 */
export function field(label, ...controls) {
  return html("label.hardwon-field", html("span", label), ...controls);
}

/**
 * @param {string} name
 * @param {Choices} choices Each value, and its label.
 * @param {unknown} [chosen]
 */
export function select(name, choices, chosen) {
  const options = Object.entries(choices).map(([value, label]) =>
    html("option", { value, defaultSelected: value === chosen }, label),
  );
  return /** @type {HTMLSelectElement} */ (html("select", { name }, ...options));
}

/**
 * @param {string} name
 * @param {string} label
 * @param {Fields} properties
 */
export function tick(name, label, properties = {}) {
  return html("label.hardwon-tick", html("input", { type: "checkbox", name, ...properties }), label);
}

/**
 * @param {string} legend
 * @param {string} name
 * @param {Choices} choices
 * @param {unknown[]} chosen
 */
export function ticks(legend, name, choices, chosen) {
  const boxes = Object.entries(choices).map(([value, label]) =>
    tick(name, label, { value, defaultChecked: chosen.includes(value) }),
  );
  return html("fieldset", html("legend", legend), ...boxes);
}

/**
 * A few friends are all ticked, and a community's characters are not.
 * @param {RosterRow[]} roster
 */
export function usualTicks(roster) {
  return roster.length > MOST_LISTED ? [] : roster.map(({ id }) => id);
}

/**
 * A long roster shows only those who are ticked, and those who match what is typed.
 * @param {string} legend
 * @param {string} name
 * @param {RosterRow[]} roster
 * @param {unknown[]} chosen
 */
export function characterTicks(legend, name, roster, chosen) {
  const list = ticks(legend, name, Object.fromEntries(roster.map((each) => [each.id, each.name])), chosen);
  if (roster.length <= MOST_LISTED) return list;
  const finder = /** @type {HTMLInputElement} */ (
    html("input", { type: "search", name: `find ${name}`, placeholder: "Type a name", ariaLabel: "Find a character" })
  );
  list.firstElementChild?.after(finder);
  list.oninput = () => {
    const wanted = finder.value.trim().toLowerCase();
    for (const label of list.querySelectorAll("label")) {
      const isFound = wanted && label.textContent?.toLowerCase().includes(wanted);
      label.hidden = !isFound && !label.querySelector(":checked");
    }
  };
  return list;
}

/**
 * A text box that offers names, and takes any other.
 * @param {string} name
 * @param {string} label
 * @param {string[]} names
 * @param {unknown} value
 * @param {Fields} properties
 */
export function suggestingField(name, label, names, value, properties = {}) {
  const input = html("input", { type: "text", name, defaultValue: value ?? "", ...properties });
  if (names.length === 0) return field(label, input);
  const id = `hardwon-${properties.id ?? name}-names`;
  input.setAttribute("list", id);
  return field(label, input, html("datalist", { id }, ...names.map((each) => html("option", { value: each }))));
}

/**
 * @param {string} name
 * @param {Die} die
 * @param {number} [total]
 */
export function dieField(name, { dice, lowest, highest }, total) {
  const input = html("input", { type: "number", name, min: lowest, max: highest, defaultValue: total ?? "" });
  return field(`${name} (${dice})`, input);
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function section(title, ...children) {
  return html("section", html("h3", title), ...children);
}

/**
 * @param {string} summary
 * @param {Child[]} children
 */
export function folded(summary, ...children) {
  return html("details", { name: summary }, html("summary", summary), ...children);
}

/**
 * @param {FormData} data
 * @returns {Record<string, string>} The fields that are not blank.
 */
export function filled(data) {
  return Object.fromEntries(
    [...data].map(([name, value]) => [name, String(value).trim()]).filter(([, value]) => value),
  );
}

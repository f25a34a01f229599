// The window's controls.

import { html } from "../html.js";

/** @import { Child } from "../html.js" */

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
 * A text box that offers names, and takes any other.
 * @param {string} id Unique in the page.
 * @param {string} label
 * @param {string[]} names
 * @param {unknown} value
 */
export function traitField(id, label, names, value) {
  const input = html("input", { type: "text", name: "trait", defaultValue: value ?? "", required: true });
  input.setAttribute("list", id);
  return field(label, input, html("datalist", { id }, ...names.map((name) => html("option", { value: name }))));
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

/** The window is drawn again at every roll. This keeps what the user was in the middle of. */
export class Drafts {
  /** @type {Map<string, Fields>} */
  #typed = new Map();
  #drawn = "";

  clear() {
    this.#drawn = "";
    this.#typed.clear();
  }

  /**
   * @param {HTMLElement} content
   * @param {HTMLElement[]} parts
   */
  redraw(content, parts) {
    // Drawing the same again would close an open menu, and swallow a click that is under way.
    const markup = parts.map((part) => part.outerHTML).join("");
    if (markup === this.#drawn) return;
    this.#drawn = markup;

    const all = () => [...content.querySelectorAll("input, select, details, button")];
    const focused = document.activeElement;
    const opened = all()
      .filter((element) => element.matches("[open]"))
      .map(idOf);
    const scrollTop = content.querySelector(".hardwon-body")?.scrollTop;
    const focus = focused && content.contains(focused) && idOf(focused);
    content.replaceChildren(...parts);
    for (const element of all()) {
      Object.assign(element, this.#typed.get(idOf(element)), opened.includes(idOf(element)) && { open: true });
    }
    /** @type {HTMLElement | undefined} */ (all().find((element) => idOf(element) === focus))?.focus();
    content.querySelector(".hardwon-body")?.scrollTo({ top: scrollTop });
    content.oninput = ({ target }) => {
      const control = /** @type {HTMLInputElement} */ (target);
      if (control.form)
        this.#typed.set(
          idOf(control),
          control.type === "checkbox" ? { checked: control.checked } : { value: control.value },
        );
    };
  }
}

/** @param {Element} element */
function idOf(element) {
  const which = element.matches("button")
    ? element.textContent
    : element.matches("[type=checkbox]") && element.getAttribute("value");
  return JSON.stringify([element.closest("form")?.getAttribute("name"), element.getAttribute("name"), which]);
}

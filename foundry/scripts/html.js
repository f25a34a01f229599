// Building elements. Text is only ever added as text, so a name can't become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * @param {string} name A tag and its classes, as in "p.hint".
 * @param {(Child | Fields)[]} parts Children, and objects of properties.
 */
export function html(name, ...parts) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  if (classes.length > 0) element.classList.add(...classes);
  for (const part of parts) {
    if (part instanceof Node) element.append(part);
    else if (typeof part === "object") Object.assign(element, part);
    else if (part || part === 0) element.append(String(part));
  }
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Fields} properties
 */
export function button(label, onclick, properties = {}) {
  return html("button", { type: "button", onclick, ...properties }, label);
}

/** @param {number} number */
export function figure(number) {
  return number.toLocaleString("en", { maximumFractionDigits: 2 });
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

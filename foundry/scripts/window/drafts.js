// The window is drawn again at every roll. This keeps what the user was in the middle of.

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
    for (const list of content.querySelectorAll("fieldset")) list.dispatchEvent(new Event("input")); // to filter it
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

// ApplicationV2: a frame, and renders that wait their turn.

class ApplicationV2 {
  rendered = false;
  #turn = Promise.resolve();
  #content;

  render(options = {}) {
    return (this.#turn = this.#turn.then(async () => {
      if (!options.force && !this.rendered) return;
      const result = await this._renderHTML({}, options);
      this._replaceHTML(result, (this.#content ??= this.#frame()), options);
      this.rendered = true;
    }));
  }

  #frame() {
    const { id, classes, position } = this.constructor.DEFAULT_OPTIONS;
    const frame = Object.assign(document.createElement("div"), {
      id,
      className: ["application", ...classes].join(" "),
    });
    Object.assign(frame.style, {
      width: `${position.width}px`,
      height: `${position.height}px`,
    });
    frame.innerHTML = '<section class="window-content"></section>';
    return document.body.appendChild(frame).firstChild;
  }
}

globalThis.foundry = { applications: { api: { ApplicationV2 } } };

// What the shell itself has to say, in bars under the page.

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (words, onclick) => element("button", { type: "button", className: "small", onclick }, words);

// `buttons` has a function for each button's words.
export function showBar(id, contents, buttons) {
  hideBar(id);
  const row = Object.entries(buttons).map(([words, onclick]) => button(words, onclick));
  const parts = [element("p", {}, ...contents), element("div", { className: "cluster" }, ...row)];
  document.getElementById("bars").prepend(element("div", { id }, ...parts));
}

export const hideBar = (id) => document.getElementById(id)?.remove();

// The whole screen, until there is a page. `share` is how much is done, if that is known.
export function showStarting(words, share) {
  const starting = document.getElementById("starting");
  if (starting.querySelector("progress").hidden) return; // other downloads go on for a moment after one has failed
  starting.querySelector("p").textContent = words;
  if (share === undefined) starting.querySelector("progress").removeAttribute("value");
  else starting.querySelector("progress").value = share;
}

export function showFault(sentence, buttons = {}) {
  showStarting("");
  document.querySelector("#starting progress").hidden = true;
  showBar("fault", [sentence], { "Try again": () => location.reload(), ...buttons });
}

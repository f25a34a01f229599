// The spreadsheet's form. Sending it would lose the chosen file, so an answer or a paste only redraws the preview.

const [file, cells] = ["file", "cells"].map((id) => document.getElementById(id));
const redraw = () => cells.form.querySelector("[type=hidden]").dispatchEvent(new Event("change", { bubbles: true }));
let typing;

document.addEventListener("click", (event) => {
  const button = event.target.closest("#preview button[name]");
  if (!button) return;
  event.preventDefault();
  button.after(Object.assign(document.createElement("input"), { type: "hidden", name: button.name, value: button.value }));
  redraw();
});

cells.addEventListener("input", () => {
  file.value = "";
  clearTimeout(typing);
  typing = setTimeout(redraw, 300);
});

file.addEventListener("change", () => (cells.value = ""));

// Leaving a text box for a button must not begin a redraw, which would swallow the click.
document.addEventListener("change", (event) => event.target.matches("#cells, [data-answer]") && event.stopPropagation(), true);

document.addEventListener("keydown", ({ key, target }) => key === "Enter" && target.matches("[data-answer]") && target.nextElementSibling.click());

// What forms need where a campaign is large.
//
//   [data-finds]   a text box, with the address that gives the matching names. A match is a link about that
//                  character, or a button that makes it a tick. Without scripts the box is one more name.
//   [data-today]   a date box that starts at the device's own day, which the server can't know

let latest = 0;

async function suggest(box) {
  const asked = ++latest;
  const typed = box.value.trim();
  const answer = typed && (await fetch(`${box.dataset.finds}?${new URLSearchParams({ typed })}`).catch(() => null));
  const found = answer?.ok ? await answer.json() : {};
  if (asked !== latest) return;
  const list = box.nextElementSibling;
  const matches = Object.entries(found).map(([id, name]) => match(list.nextElementSibling, id, name));
  list.replaceChildren(...(matches.length || !answer?.ok ? matches : ["Nobody is called that."]));
}

function match(template, id, name) {
  const copy = Object.assign(template.content.firstElementChild.cloneNode(), { value: id, textContent: name });
  if (copy.matches("a")) copy.setAttribute("href", `${copy.getAttribute("href")}&character=${id}`);
  return copy;
}

function choose(button) {
  const box = button.parentElement.previousElementSibling;
  const ticks = box.previousElementSibling;
  let tick = [...ticks.querySelectorAll("input")].find((each) => each.value === button.value);
  if (!tick) {
    const label = ticks.querySelector("template").content.firstElementChild.cloneNode(true);
    label.querySelector("span").textContent = button.textContent;
    tick = Object.assign(label.querySelector("input"), { value: button.value });
    ticks.append(label);
  }
  tick.checked = true;
  box.value = "";
  suggest(box);
  box.focus();
  tick.dispatchEvent(new Event("change", { bubbles: true }));
}

document.addEventListener("input", ({ target }) => target.matches("[data-finds]") && suggest(target));

// Half a name is no change to the form.
document.addEventListener("change", (event) => event.target.matches("[data-finds]") && event.stopPropagation(), true);

document.addEventListener("click", ({ target }) => target.matches("[data-finds] + * > button") && choose(target));

document.addEventListener("keydown", async (event) => {
  const box = event.target;
  if (event.key !== "Enter" || !box.matches("[data-finds]")) return;
  event.preventDefault();
  await suggest(box);
  const matches = box.nextElementSibling.children;
  if (matches.length === 1) matches[0].click();
});

const today = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
for (const box of document.querySelectorAll("[data-today]")) box.value ||= today;

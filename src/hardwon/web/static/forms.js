// What forms need where a campaign is large.
//
//   [data-finds]   a text box, with the address that gives the matching names. A match becomes a tick beside it.
//                  Without scripts the box is sent as one more name.
//   [data-today]   a date box that starts at the device's own day, which the server can't know

let latest = 0;

async function suggest(box) {
  const asked = ++latest;
  const typed = box.value.trim();
  const answer = typed && (await fetch(`${box.dataset.finds}?${new URLSearchParams({ typed })}`).catch(() => null));
  const found = answer?.ok ? await answer.json() : {};
  if (asked !== latest) return;
  const buttons = Object.entries(found).map(([value, textContent]) =>
    Object.assign(document.createElement("button"), { type: "button", className: "small", value, textContent }),
  );
  box.nextElementSibling.replaceChildren(...(buttons.length || !answer?.ok ? buttons : ["Nobody is called that."]));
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
  if (matches.length === 1) choose(matches[0]);
});

const today = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
for (const box of document.querySelectorAll("[data-today]")) box.value ||= today;

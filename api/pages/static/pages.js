// What every page does: keys, dialogs, addresses that follow the fields, and telling a screen reader what changed.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const on = (type, selector, handle) =>
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });

function say(text) {
  const status = document.getElementById("said");
  if (text && status.textContent !== text) status.textContent = text;
}

// Keys
const isField = (element) => element.matches("textarea, select, input:not([type=checkbox], [type=radio])");

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || isField(event.target)) return;
  if (document.querySelector("dialog[open]")) return;
  const key = event.key?.toLowerCase();
  const target =
    key === "/" ? document.getElementById("search") : all("[aria-keyshortcuts]").find((each) => each.getAttribute("aria-keyshortcuts") === key);
  if (!target || target.closest("[hidden]")) return;
  event.preventDefault();
  if (isField(target)) target.focus();
  else target.click();
});

// Enter would press a form's first button, which may be an answer that was not meant.
on("keydown", "input", (field, event) => {
  const dialog = field.closest("dialog");
  if (event.key === "Enter" && (field.matches("[data-no-submit], [name=mention]") || dialog)) {
    event.preventDefault();
    if (dialog && !field.matches("[data-no-submit]")) dialog.querySelector(".primary").click();
  }
  if (["Enter", "Escape"].includes(event.key) && field.closest(".answers")) field.blur();
});

on("keydown", "[data-arrows]", (area, event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.target.type === "radio") return;
  const stops = all("input[type=search], .rows a, input[type=radio]", area);
  stops[stops.indexOf(event.target) + step]?.focus();
  event.preventDefault();
});

// The results under the search box at the top
const closeResults = () => document.getElementById("quick")?.replaceChildren();
for (const type of ["click", "focusin"]) document.addEventListener(type, (event) => event.target.closest?.(".quick") || closeResults());
on("keydown", ".quick", (form, event) => {
  if (event.key !== "Escape") return;
  form.elements.q.focus();
  closeResults();
});

// Dialogs
on("click", "[data-open]", (button) => document.getElementById(button.dataset.open).showModal());
on("click", "[data-close]", (button) => button.closest("dialog").close());
document.addEventListener("close", (event) => all("[name=note]", event.target).forEach((note) => (note.value = "")), true);

// A field marked `data-remember` is part of the page's address, so Back and a bookmark bring it back.
on("input", "[data-remember]", (field) => {
  const address = new URL(location.href);
  const value = field.type === "checkbox" ? field.checked && "1" : field.value;
  if (value) address.searchParams.set(field.name, value);
  else address.searchParams.delete(field.name);
  history.replaceState(null, "", address);
});

// Coming back to a question that has been answered since must show that, and not go on to the next.
if (location.search.endsWith("&onward=1")) history.replaceState(null, "", location.href.replace(/&onward=1$/, ""));

// A form is sent once, and a slow page shows that it is coming.
on("submit", "form[method=post]:not([hx-post], #downloads)", (form, event) => {
  if (form.hasAttribute("aria-busy")) event.preventDefault();
  form.setAttribute("aria-busy", "true");
  document.body.classList.add("leaving");
});
on("click", "nav a, a[aria-keyshortcuts]", (_, event) => event.ctrlKey || event.metaKey || document.body.classList.add("leaving"));
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
  const said = document.getElementById("notice") ?? document.querySelector(".job [data-say]");
  if (said) setTimeout(say, 300, said.innerText);
});

document.addEventListener("htmx:afterSettle", (event) => say(event.target.querySelector("[data-say]")?.textContent));
document.addEventListener("htmx:sendError", () => (document.getElementById("offline").hidden = false));
document.addEventListener("htmx:afterOnLoad", () => (document.getElementById("offline").hidden = true));
// A tab that nobody sees asks nothing, and a warning is given once.
on("htmx:confirm", "[data-watch]", (watch, event) => (document.hidden || watch.querySelector(".warn")) && event.preventDefault());

for (const time of all("time")) {
  const date = new Date(time.dateTime);
  if (!isNaN(date)) time.textContent = date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

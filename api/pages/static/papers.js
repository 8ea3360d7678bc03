// Filtering and selecting a person's papers.
"use strict";

if (document.getElementById("papers")) {
  const [filter, doubtful, everything, bar] = ["filter", "doubtful", "all", "selection"].map((id) => document.getElementById(id));
  const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim();
  const rows = all("#papers .papers > li").map((row) => ({ row, box: row.querySelector("input"), text: null }));
  const shown = () => rows.filter(({ row }) => !row.hidden);
  let lastClicked = null;

  function count() {
    if (!bar) return;
    const selected = rows.filter(({ box }) => box.checked);
    const unseen = selected.filter(({ row }) => row.hidden).length;
    const text = `${selected.length} paper${selected.length === 1 ? "" : "s"} selected${unseen ? `, ${unseen} hidden by the filter` : ""}`;
    for (const label of all("[data-count]")) label.textContent = text;
    bar.hidden = !selected.length;
    everything.checked = shown().length > 0 && shown().every(({ box }) => box.checked);
    if (selected.length) say(`${text}. Press X to split off, or M to move.`);
  }

  // Each word must be in the row, and each phrase in quotes as whole words.
  function narrow() {
    const wanted = [...filter.value.matchAll(/"([^"]+)"|[^\s"]+/g)].map(([word, phrase]) => (phrase ? ` ${folded(phrase)} ` : folded(word)));
    for (const each of rows) {
      const has = (text) => (each.text ??= ` ${folded(each.row.textContent)} `).includes(text);
      each.row.hidden = !wanted.every(has) || Boolean(doubtful?.checked && !each.row.matches(".doubtful"));
    }
    const number = shown().length;
    document.getElementById("shown").textContent = number < rows.length ? `${number} of ${rows.length}` : rows.length.toLocaleString("en");
    document.getElementById("none").hidden = number > 0;
    count();
  }

  on("input", "#filter, #doubtful", () => (narrow(), say(`${shown().length} of ${rows.length} papers`)));
  on("click", "[data-filter]", (link, event) => {
    event.preventDefault();
    filter.value = new URL(link.href).searchParams.get("filter");
    filter.dispatchEvent(new Event("input", { bubbles: true }));
    filter.focus();
  });
  on("click", "#all", () => {
    for (const { box } of shown()) box.checked = everything.checked;
    count();
  });
  on("click", "[name=mention]", (box, event) => {
    const boxes = shown().map((each) => each.box);
    const [from, to] = [boxes.indexOf(lastClicked), boxes.indexOf(box)].sort((a, b) => a - b);
    if (event.shiftKey && from >= 0) for (const other of boxes.slice(from, to + 1)) other.checked = box.checked;
    lastClicked = box;
    count();
  });
  on("reset", "#papers form", () => setTimeout(() => (count(), everything.focus({ preventScroll: true }))));

  const asked = new URLSearchParams(location.search);
  filter.value = asked.get("filter") ?? "";
  if (doubtful) doubtful.checked = asked.has("doubtful");
  addEventListener("pageshow", narrow);
}

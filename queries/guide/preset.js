// Runs before Browser, which reads its style, settings, guides and favourites from local storage.
// `style` is put in front of this file, and `keepFavourites` is called by the next.
const guide = `${location.origin}/guide`;
const stored = (key) => JSON.parse(localStorage.getItem(key));
const store = (key, value) => localStorage.setItem(key, JSON.stringify(value));

// The user's own colours last until Byline's change.
if (localStorage.getItem("byline.style") !== JSON.stringify(style)) {
  store("byline.style", style);
  store("neo4j.grass", style);
}
store("neo4j.guides", { currentGuide: null, remoteGuides: [{ identifier: guide, title: "Byline" }] });
store("neo4j.settings", {
  initCmd: `:play ${guide}`,
  allowCrashReports: false,
  allowUserStats: false,
  autoComplete: false, // draws only the relationships that a query returns
  codeFontLigatures: false,
  showWheelZoomInfo: false,
  ...stored("neo4j.settings"),
});

// The ready queries are renewed at each load. The user's own favourites stay.
function keepFavourites(texts) {
  const own = (stored("neo4j.documents") ?? []).filter(({ id }) => !id?.startsWith("byline-"));
  store("neo4j.documents", [...texts.map((content, at) => ({ id: `byline-${at}`, content })), ...own]);
}

// What is typed in the guide goes into its queries, as a Cypher string.
addEventListener("input", ({ target }) => {
  if (target.id !== "wanted") return;
  for (const place of target.closest(".byline").querySelectorAll(".wanted")) {
    place.textContent = JSON.stringify(target.value);
  }
});

// Browser would keep the password for good, where the next program on this port could read it. Keep it in the tab.
for (const method of ["getItem", "setItem"]) {
  const original = Storage.prototype[method];
  Storage.prototype[method] = function (key, ...rest) {
    return original.call(key === "neo4j.connections" ? sessionStorage : this, key, ...rest);
  };
}

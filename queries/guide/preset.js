// Runs before Browser, which reads its style, favourites and settings from local storage. `preset` has the first two.
preset.settings = {
  initCmd: `:play ${location.origin}/guide`,
  allowCrashReports: false,
  allowUserStats: false,
  autoComplete: false, // draws only the relationships that a query returns
  codeFontLigatures: false,
  showWheelZoomInfo: false,
};
for (const [key, value] of Object.entries(preset)) {
  if (!localStorage.getItem(`neo4j.${key}`)) localStorage.setItem(`neo4j.${key}`, JSON.stringify(value));
}

// Browser would keep the password for good, where the next program on this port could read it. Keep it in the tab.
for (const method of ["getItem", "setItem"]) {
  const original = Storage.prototype[method];
  Storage.prototype[method] = function (key, ...rest) {
    return original.call(key === "neo4j.connections" ? sessionStorage : this, key, ...rest);
  };
}

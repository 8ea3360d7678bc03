// Files in and out: dropping, the progress of an upload, and waiting for a download.
"use strict";

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

if (document.querySelector(".drop")) {
  // Files that are dropped beside both areas are taken for papers.
  const areaOf = (event) => event.target.closest?.(".drop") ?? document.querySelector(".drop");
  const light = (area) => all(".drop").forEach((each) => each.classList.toggle("over", each === area));
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    light(areaOf(event));
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || light(null));
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    light(null);
    const area = areaOf(event);
    if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry?.()?.isDirectory)) {
      const textContent = "That is a folder. Drop the files that are in it, or a zip file of it.";
      return area.querySelector(".upload").replaceChildren(element("p", { className: "banner bad", role: "alert", textContent }));
    }
    area.elements.file.files = event.dataTransfer.files;
    area.requestSubmit();
  });
  on("change", ".drop [type=file]", (field) => field.files.length && field.form.requestSubmit());
  on("htmx:xhr:progress", ".drop", (area, { detail }) => {
    const bar = element("progress", { max: detail.total || 1, value: detail.loaded, ariaLabel: "Uploading" });
    if (!area.querySelector(".upload .banner")) area.querySelector(".upload").replaceChildren(bar);
  });
  on("htmx:beforeRequest", ".drop", (area) => area.querySelector(".upload").replaceChildren());
  on("htmx:afterRequest", ".drop", (area) => (area.elements.file.value = ""));
  // When a job ends the page is loaded again, which would cut an upload short.
  on("htmx:confirm", ".job", (_, event) => document.querySelector(".drop.htmx-request, dialog[open]") && event.preventDefault());
}

// A browser does not say when a download starts. The answer that brings it also sets this cookie.
on("submit", "#downloads", (form, event) => {
  const status = document.getElementById("preparing");
  const ready = () => document.cookie.includes("byline-ready=1");
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  status.replaceChildren(element("p", { className: "loading", textContent: `Preparing ${event.submitter.value}…` }));
  document.cookie = "byline-ready=; max-age=0";
  const waiting = setInterval(() => {
    if (!ready()) return;
    clearInterval(waiting);
    form.removeAttribute("aria-busy");
    htmx.ajax("GET", "downloaded", status);
  }, 100);
});

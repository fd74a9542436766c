// An import's form: the preview follows what is pasted, chosen or corrected, with the source left in place.

const preview = document.getElementById("preview");
const form = preview.closest("form");
const text = form.querySelector("textarea");
const file = form.querySelector("[type=file]");
const ticks = new Map();
let typing;

function tell(message) {
  const notice = Object.assign(document.createElement("p"), { className: "notice", textContent: message });
  preview.replaceChildren(notice);
}

// Another source has other columns, so earlier corrections go with the old preview.
function startAfresh(delayMs) {
  preview.replaceChildren();
  ticks.clear();
  clearTimeout(typing);
  htmx.trigger(form, "htmx:abort");
  if (text.value.trim() || file.value) typing = setTimeout(() => htmx.trigger(form, "preview"), delayMs);
}

text.addEventListener("input", () => {
  file.value = "";
  startAfresh(500);
});
file.addEventListener("change", () => startAfresh(0));

preview.addEventListener("change", ({ target }) => {
  if (target.dataset.row) ticks.set(target.dataset.row, target.checked);
  if (!target.matches("select")) return;
  if (target.name === "sheet") ticks.clear();
  if (target.name === "sheet") preview.querySelectorAll("select").forEach((each) => (each.disabled = each !== target));
  htmx.trigger(form, "preview");
});

preview.addEventListener("htmx:afterSettle", () => {
  for (const box of preview.querySelectorAll("[data-row]")) box.checked = ticks.get(box.dataset.row) ?? box.checked;
});

form.addEventListener("htmx:confirm", (event) => {
  clearTimeout(typing);
  if (file.files[0]?.size > file.dataset.mostBytes) {
    event.preventDefault();
    tell(form.dataset.tooLarge);
  }
});

form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr.status === 413) tell(form.dataset.tooLarge);
  else if (detail.failed) tell(form.dataset.failed);
  const wasAskedFor = detail.requestConfig.triggeringEvent?.type === "submit" || file.value;
  if (wasAskedFor && !preview.contains(document.activeElement)) preview.scrollIntoView({ block: "start" });
});
form.addEventListener("htmx:sendError", () => tell(form.dataset.failed));

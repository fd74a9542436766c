// The editor's forms: files dropped anywhere, the fields for each kind of card, and unsaved work.

const form = document.querySelector("form.editor");
const pickers = [...form.querySelectorAll("[type=file]")];
const dropZone = form.querySelector("[name=files]");
let isUnsaved = "unsaved" in form.dataset;

// The server would hang up on too much, and the browser would then forget the form.
function checkSize() {
  const files = pickers.flatMap((picker) => [...picker.files]);
  const megabytes = files.reduce((sum, file) => sum + file.size, 0) / 2 ** 20;
  const isTooMuch = megabytes > form.dataset.mostMb || files.length > form.dataset.mostFiles;
  pickers.forEach((picker) => picker.setCustomValidity(isTooMuch && picker.files.length ? form.dataset.tooMuch : ""));
}

function showKinds() {
  for (const side of form.querySelectorAll("[data-face]")) {
    const kind = side.querySelector("[name$=-kind]").value;
    side.querySelectorAll("[data-kinds]").forEach((part) => (part.hidden = !part.dataset.kinds.split(" ").includes(kind)));
  }
}

form.addEventListener("change", () => {
  checkSize();
  showKinds();
});
form.addEventListener("input", () => (isUnsaved = true));
form.addEventListener("submit", (event) => {
  isUnsaved = false;
  if (!pickers.some((picker) => picker.files.length)) return;
  const busy = form.querySelector(".busy");
  if (!busy.hidden) event.preventDefault(); // A second click would make a second set.
  busy.hidden = false;
  // Unless the upload has been stopped, and is to be tried again.
  setTimeout(() => (busy.hidden = true), 120_000);
});
// `drafts.js` keeps all the work but the chosen files. A page that is hidden has lost its sign-in.
window.addEventListener("beforeunload", (event) => {
  if (isUnsaved && !document.body.hidden && pickers.some((picker) => picker.files.length)) event.preventDefault();
});

if (dropZone) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    const all = new DataTransfer();
    [...dropZone.files, ...event.dataTransfer.files].forEach((file) => all.items.add(file));
    dropZone.files = all.files;
    isUnsaved = true;
    dropZone.dispatchEvent(new Event("change", { bubbles: true }));
    dropZone.scrollIntoView({ block: "center" });
  });
}
showKinds();

// Keeps what a teacher has typed if the sign-in ends, and puts it back after the next one.
// The page cannot know beforehand, so an unsaved form is kept in the tab whenever it is left.
// An editor's form comes back in any case, since an iPad never asks before a page is left.
const KEY = "draft";
const { signIn, user } = document.body.dataset;
const forms = [...document.querySelectorAll("main form[method=post]")];
let edited;
let isSent = false;

function keep() {
  if (!edited || !signIn || edited.querySelector("[type=password], [autocomplete=one-time-code]")) return;
  for (const box of edited.querySelectorAll("input:not([type=file])")) {
    box.setAttribute("value", box.value);
    box.toggleAttribute("checked", box.checked);
  }
  edited.querySelectorAll("textarea").forEach((box) => (box.textContent = box.value));
  edited.querySelectorAll("option").forEach((option) => option.toggleAttribute("selected", option.selected));
  const draft = { signIn, user, path: location.pathname, place: forms.indexOf(edited), html: edited.innerHTML };
  draft.isOwed = edited.matches(".editor") && !isSent;
  sessionStorage.setItem(KEY, JSON.stringify(draft));
}

function putBack(form, html) {
  const token = form.elements.csrfmiddlewaretoken.value;
  form.innerHTML = html;
  form.elements.csrfmiddlewaretoken.value = token;
  form.dataset.unsaved = "";
  document.getElementById("draft-is-back").hidden = false;
  edited = form;
}

const draft = JSON.parse(sessionStorage.getItem(KEY));
if (draft && signIn) {
  const isWanted = draft.user === user && (draft.signIn !== signIn || draft.isOwed);
  const form = isWanted && draft.path === location.pathname && forms[draft.place];
  if (form) putBack(form, draft.html);
  if (form || !isWanted) sessionStorage.removeItem(KEY);
}
edited ??= forms.find((form) => "unsaved" in form.dataset);

document.addEventListener("input", ({ target }) => (edited = forms.find((form) => form === target.form) ?? edited));
document.getElementById("sign-out")?.addEventListener("submit", () => (edited = undefined));
document.getElementById("discard-draft")?.addEventListener("click", () => {
  edited = undefined;
  sessionStorage.removeItem(KEY);
  location.replace(location.pathname);
});
document.addEventListener("submit", ({ target }) => (isSent ||= target === edited));
window.addEventListener("pagehide", keep);
// An iPad may end a hidden tab without a word.
document.addEventListener("visibilitychange", () => document.hidden && keep());

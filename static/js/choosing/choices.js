// A link away from a chooser takes along what has been chosen, so that the way back finds it.
document.addEventListener("click", ({ target }) => {
  const link = target.closest("[data-carries-choices]");
  if (link) link.search = new URLSearchParams(new FormData(document.getElementById("choices")));
});

// Offers only the grids that the chosen card set can fill.
import "./choices.js";

const grids = [...document.querySelectorAll("[name=grid]")];
// A small set only borrows the choice: the next set gets the grid that was asked for.
let wanted = grids.find((grid) => grid.checked);

function fitGrids() {
  const chosen = document.querySelector("[name=cards]:checked")?.dataset ?? {};
  grids.forEach((grid) => (grid.disabled = Number(grid.dataset.pairs) > Number(chosen.pairs)));
  if (wanted) (wanted.disabled ? grids.filter((grid) => !grid.disabled).pop() : wanted).checked = true;
}

if (grids.length) {
  grids.forEach((grid) => grid.addEventListener("click", () => (wanted = grid)));
  document.addEventListener("change", fitGrids);
  fitGrids();
}

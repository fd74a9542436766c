// A box with `data-ticks` ticks every box that its selector finds, and shows how they stand.

const masters = [...document.querySelectorAll("[data-ticks]")];
const boxesOf = (master) => [...master.form.querySelectorAll(master.dataset.ticks)];

function show() {
  for (const master of masters) {
    master.checked = boxesOf(master).every((box) => box.checked);
    master.indeterminate = !master.checked && boxesOf(master).some((box) => box.checked);
  }
}

document.addEventListener("change", ({ target }) => {
  if (masters.includes(target)) boxesOf(target).forEach((box) => (box.checked = target.checked));
  show();
}, { capture: true });
show();

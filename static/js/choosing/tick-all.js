// A box with `data-ticks` ticks every box that its selector finds, and shows how they stand.
// With `data-takes-out`, a tap takes out whatever is in, and the next tap puts just that back.
const masters = [...document.querySelectorAll("[data-ticks]")];
const boxesOf = (master) => [...master.form.querySelectorAll(master.dataset.ticks)];
const takenOut = new Map();

function show() {
  for (const master of masters) {
    master.checked = boxesOf(master).every((box) => box.checked);
    master.indeterminate = !master.checked && boxesOf(master).some((box) => box.checked);
  }
}

function toggle(master) {
  const boxes = boxesOf(master);
  const ticked = boxes.filter((box) => box.checked);
  if (!("takesOut" in master.dataset)) return boxes.forEach((box) => (box.checked = master.checked));
  if (ticked.length) takenOut.set(master, ticked);
  (takenOut.get(master) ?? boxes).forEach((box) => (box.checked = !ticked.length));
}

document.addEventListener("change", ({ target }) => {
  if (masters.includes(target)) toggle(target);
  show();
}, { capture: true });

show();

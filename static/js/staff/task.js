// Shows only the parts of a task's form that belong to what is chosen.
const form = document.getElementById("choices");
const { amount, goal } = form.elements;

function show() {
  for (const part of form.querySelectorAll("[data-shown-for]")) {
    const [name, ...values] = part.dataset.shownFor.split(" ");
    part.hidden = !values.includes(form.elements[name].value);
  }
  const rounds = form.querySelector("[name=cards]:checked")?.dataset.usualRounds ?? "";
  amount.placeholder = goal.value === "minutes" ? form.dataset.usualMinutes : rounds;
}

form.addEventListener("change", show);
show();

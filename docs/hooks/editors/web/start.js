// Brings a page's editors to life. Python is not fetched until the first check.

function openLinked() {
  const linked = document.getElementById(location.hash.slice(1));
  if (!linked?.matches(".exercise")) return;
  linked.open = true;
  linked.scrollIntoView();
}

/** The questions were written for a notebook, which is wider than a phone. */
function fitEquations(root) {
  for (const equation of root.querySelectorAll("div.arithmatex")) {
    equation.style.fontSize = "";
    const share = equation.clientWidth / equation.scrollWidth;
    if (share < 1) equation.style.fontSize = `${Math.floor(96 * share)}%`;
  }
}

function startExercises() {
  const roots = document.querySelectorAll(".exercise");
  const resizing = new ResizeObserver((changes) => changes.forEach(({ target }) => fitEquations(target.parentNode)));
  for (const root of roots) {
    const { activity } = root.dataset.question ? new Editor(root) : new HandIn(root);
    resizing.observe(root.querySelector("summary"));
    root.addEventListener("toggle", () => fitEquations(root));
    if (IS_FROM_DISK) {
      activity.say(wording("from_disk"));
      for (const button of root.querySelectorAll("[data-action=check], form button")) button.disabled = true;
    }
  }
  document.fonts.addEventListener("loadingdone", () => roots.forEach(fitEquations));
  store.watch(showStatuses);
  addEventListener("hashchange", openLinked);
  openLinked();
}

if (given.words) document.addEventListener("DOMContentLoaded", startExercises);

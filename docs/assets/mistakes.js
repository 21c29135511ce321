// The page of mistakes: its filter, and unfolding the entry that a link leads to.

const FEW_MATCHES = 3;

/** The entries with the query as a phrase, or whose title was pasted within it. Failing that, those with all its words. */
function matching(entries, query) {
  const phrased = entries.filter(({ text, titles }) => text.includes(query) || titles.some((title) => query.includes(title)));
  const worded = entries.filter(({ text }) => query.split(" ").every((word) => text.includes(word)));
  return phrased.length > 0 ? phrased : worded;
}

/** Of an entry's variants, shows only the one that is wanted. With none, it shows them all. */
function narrow(entry, wanted) {
  entry.classList.toggle("narrowed", Boolean(wanted));
  for (const part of entry.querySelectorAll(".alike, li")) part.hidden = Boolean(wanted) && !part.contains(wanted);
}

widgets.mistakes = (root, assignments) => {
  const all = (selector, within = root.parentElement) => [...within.querySelectorAll(selector)];
  const wordsOf = (node) => plainWords(node.textContent);
  const entries = all(".mistake").map((node) => {
    const titles = all("span", node).map(wordsOf);
    return { node, titles, text: [...titles, wordsOf(node)].join("\n") };
  });

  const words = field({ en: "Words or id", id: "Kata atau id" }, html("input", { type: "search", name: "words" }));
  const options = { "": { en: "all", id: "semua" }, ...Object.fromEntries(assignments.map((name) => [name, name])) };
  const assignment = menu("assignment", { en: "Assignment", id: "Tugas" }, options);
  const count = html("p", { role: "status" });

  function filter(controls) {
    const [query, chosen] = [plainWords(controls.words.value), controls.assignment.value];
    const among = entries.filter(({ node }) => !chosen || node.dataset.in.split(" ").includes(chosen));
    const found = query ? matching(among, query) : among;
    for (const entry of entries) {
      entry.node.hidden = !found.includes(entry);
      entry.node.open = query !== "" && !entry.node.hidden && found.length <= FEW_MATCHES;
      narrow(entry.node, entry.node.open && all("li > span", entry.node).find((title) => wordsOf(title) === query));
    }
    for (const group of all(".failure, .topic")) group.hidden = !group.querySelector(".mistake:not([hidden])");
    for (const lesson of all(".failure")) lesson.open = query !== "";
    count.textContent = say({ en: `${found.length} of ${entries.length}`, id: `${found.length} dari ${entries.length}` });
  }
  interactive(root, [html("div", { class: "pair" }, words, assignment), count], filter);

  for (const { node } of entries) {
    node.firstElementChild.addEventListener("click", (event) => {
      if (node.matches(".narrowed")) event.preventDefault();
      narrow(node, null);
      history.replaceState(null, "", `#${node.id}`); // for the language switcher, and to be copied
    });
  }

  function follow() {
    const name = location.hash.slice(1);
    if (!name) return;
    const controls = root.querySelector("form").elements;
    const target = document.getElementById(name);
    // A mistake that has moved to another lesson still has its id, the third part of its anchor.
    controls.words.value = target ? "" : (name.split(".")[2] ?? "");
    controls.assignment.value = assignments.includes(name) ? name : "";
    filter(controls);
    for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    const place = target?.closest(".mistake, h2");
    if (target?.matches("li")) narrow(place, target);
    if (place?.matches("h2")) history.replaceState(null, "", `#${place.id}`); // a former anchor is in one language
    (place ?? root).scrollIntoView();
  }
  addEventListener("hashchange", follow);
  follow();
  addEventListener("load", follow); // the browser and the theme scroll too
};

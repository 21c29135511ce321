// Checks all of an assignment's answers, and downloads its notebook with them in it.

class HandIn {
  constructor(root) {
    this.root = root;
    this.form = root.querySelector("form");
    this.coding = [...root.querySelectorAll("[data-coding]")].map(({ dataset }) => dataset.coding);
    this.concepts = [...root.querySelectorAll("[data-concept]")].map(({ dataset }) => dataset.concept);
    this.activity = new Activity(root);
    this.report = this.form.querySelector("[role=status]");

    root.querySelector("[data-action=check]").addEventListener("click", () => this.checkAll());
    this.form.addEventListener("input", ({ target }) => store.set(`form:${target.name}`, target.value));
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.download();
    });
    store.watch(() => this.restore());
  }

  restore() {
    for (const input of this.form.querySelectorAll("input")) {
      const value = store.get(`form:${input.name}`) ?? "";
      if (input.type === "radio") input.checked = input.value === value;
      else input.value = value;
    }
  }

  async checkAll() {
    if (IS_FROM_DISK || this.root.classList.contains("checking")) return;
    this.root.classList.add("checking");
    let hasRun = true;
    for (const question of this.coding.filter((question) => codeOf(question) !== null)) {
      const code = checkedCode(question);
      const request = { assignment: this.root.dataset.assignment, question, answers: answers(), finds_slip: false };
      hasRun &&= await python.check(request, this.activity, ({ status }) => keepStatus(question, code, status));
    }
    const passed = this.coding.filter((question) => statusOf(question) === "passed").length;
    if (hasRun) this.activity.say(wording("checked_all", { passed, total: this.coding.length }));
    this.root.classList.remove("checking");
  }

  async download() {
    let notebook, places;
    try {
      ({ notebook, places } = await (await fetch(assetAddress(this.form.dataset.notebook))).json());
    } catch {
      this.report.textContent = wording("not_downloaded");
      return;
    }
    const unanswered = this.fillIn(notebook.cells, places);
    const file = `${this.root.dataset.assignment}.ipynb`;
    const link = document.createElement("a");
    // With a type that it knows, a phone's browser would add an extension of its own.
    link.href = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1)], { type: "application/octet-stream" }));
    link.download = file;
    link.click();
    const missing = unanswered.length ? wording("left_out", { names: unanswered.join(", ") }) : "";
    this.report.textContent = `${wording("downloaded", { file })} ${missing}`.trim();
  }

  /** Gives the questions that have no answer. A string in JSON is one in Python too. */
  fillIn(cells, places) {
    const typed = (name) => this.form.elements[name].value.trim();
    const assignment = (name) => `${name} = ${JSON.stringify(typed(name))}`;
    const sources = [
      ...this.coding.map((question) => [question, codeOf(question)]),
      ...this.concepts.map((question) => [question, typed(question) ? assignment(question) : null]),
      ["STUDENT_ID", `${assignment("NAME")}\n${assignment("STUDENT_ID")}`],
    ];
    for (const [name, source] of sources) {
      if (source !== null) cells[places[name]].source = source;
    }
    return sources.filter(([, source]) => source === null).map(([name]) => name);
  }
}

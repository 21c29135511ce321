// One question's editor: its code, its buttons and its verdict.

class Editor {
  constructor(root) {
    this.root = root;
    this.question = root.dataset.question;
    this.area = root.querySelector("textarea");
    this.lines = root.querySelector(".lines");
    this.resetButton = root.querySelector("[data-action=reset]");
    this.activity = new Activity(root);
    this.beforeReset = null;
    this.pending = 0;
    this.lastAsked = null;

    helpWithTyping(this.area, root.querySelector(".touch-keys"));
    this.area.addEventListener("input", () => this.keep());
    this.area.addEventListener("focus", () => python.warmUp());
    this.area.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || event.shiftKey)) return;
      event.preventDefault();
      if (!event.repeat) this.check();
    });
    root.querySelector("[data-action=check]").addEventListener("click", () => this.check());
    this.resetButton.addEventListener("click", () => this.reset());
    store.watch(() => this.restore());
    root.open ||= codeOf(this.question) !== null && statusOf(this.question) !== "passed";
  }

  restore() {
    const code = codeOf(this.question) ?? this.area.defaultValue;
    if (this.area.value !== code) this.area.value = code;
    this.drawLines();
  }

  keep(beforeReset = null) {
    const { value, defaultValue } = this.area;
    if (!store.set(`code:${this.question}`, value === defaultValue ? null : value)) {
      this.activity.say(wording("not_kept"));
    }
    this.beforeReset = beforeReset;
    this.resetButton.textContent = wording(beforeReset === null ? "reset" : "undo");
    this.root.classList.add("edited");
    this.drawLines();
    showStatuses();
  }

  /** A second press takes it back. */
  reset() {
    const { value, defaultValue } = this.area;
    this.area.value = this.beforeReset ?? defaultValue;
    this.keep(value === defaultValue ? null : value);
  }

  /** An unseen copy of the code wraps as the textarea does. It gives the height, the numbers and the marked line. */
  drawLines(marked = null) {
    const rows = this.area.value.split("\n").map((text, index) => {
      const row = document.createElement("div");
      row.textContent = text || " ";
      row.classList.toggle("marked", index + 1 === marked);
      return row;
    });
    this.lines.replaceChildren(...rows);
  }

  async check() {
    const { question } = this;
    const code = checkedCode(question);
    if (IS_FROM_DISK || (this.pending && code === this.lastAsked)) return;
    const { value } = this.area;
    const request = { assignment: this.root.dataset.assignment, question, answers: { ...answers(), [question]: value } };
    this.lastAsked = code;
    this.pending += 1;
    this.root.classList.add("checking");
    await python.check(request, this.activity, (result) => {
      keepStatus(question, code, result.status);
      this.show(result, value === this.area.value);
    });
    this.pending -= 1;
    this.root.classList.toggle("checking", this.pending > 0);
    if (store.unsaved.has(`code:${question}`)) this.activity.say(wording("not_kept"));
  }

  show({ html, line, printed }, isCurrent) {
    // The checker has escaped whatever came from the reader.
    this.root.querySelector(".outcome").innerHTML = html;
    this.root.querySelector(".printed").hidden = !printed;
    this.root.querySelector(".printed pre").textContent = printed;
    this.root.classList.toggle("edited", !isCurrent);
    this.drawLines(isCurrent ? line : null);
  }
}

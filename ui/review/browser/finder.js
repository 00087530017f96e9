// The dialog that searches concepts, works or paragraphs as one types.

function conceptButton(concept, onPick) {
  return element("button.concept", { onclick: () => onPick(concept), title: concept.note ?? "" },
    element("span.label", {}, concept.label), concept.vocabulary && element("span.source", {}, concept.vocabulary), concept.text,
    concept.why && element("span.said", {}, concept.why), element("span.about", {}, concept.about));
}

const finder = {
  // `of` is the work whose paragraphs, or the concept whose narrower terms, are offered before anything is typed.
  open(purpose, heading, onPick, { of = "", text = "", first = [], allowsLocal = false } = {}) {
    const { part } = app;
    Object.assign(this, { purpose, onPick, of, first, allowsLocal, answered: null, isEntering: false });
    app.trail.push(`search ${purpose}`);
    part("search-heading").textContent = heading;
    part("new-role").hidden = purpose !== "new";
    fill(part("new-role"), [["", "Usual role"], ...roleOptions()].map(([name, label]) => new Option(label, name)));
    part("scope").hidden = ["works", "paragraphs"].includes(purpose);
    fill(part("scope"), new Option("Everywhere", ""));
    part("scope").onchange = part("query").oninput = () => this.ask();
    part("query").value = text;
    part("query").onkeydown = (event) => void (event.key === "Enter" && (event.preventDefault(), this.enter())); // false would swallow the key
    part("searching").onkeydown = (event) => this.move(event);
    part("searching").onclose = () => part("searching").open || (app.search = null);
    part("searching").querySelector(".close").onclick = () => part("searching").close();
    fill(part("found"));
    part("searching").showModal();
    this.ask();
  },

  ask() {
    app.search = { for: this.purpose, of: this.of, text: app.part("query").value, scope: app.part("scope").value };
    app.send();
  },

  isCurrent(answer) {
    return app.search && answer && Object.keys(app.search).every((part) => answer[part] === app.search[part]);
  },

  // Enter takes the first match for what was typed, even if that has yet to come.
  enter() {
    this.isEntering = !this.isCurrent(this.answered);
    if (!this.isEntering) app.part("found").querySelector("button.concept")?.click();
  },

  move(event) {
    const stops = [app.part("query"), ...app.part("found").querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && stops.includes(event.target)) event.preventDefault(), stops[stops.indexOf(event.target) + step]?.focus();
  },

  draw(answer) {
    const signature = JSON.stringify([answer, app.failed]);
    if (!this.isCurrent(answer) || (this.answered && signature === this.signature)) return;
    Object.assign(this, { answered: answer, signature });
    const { found, none, services, vocabularies, facets } = answer;
    const text = answer.text.trim();
    const group = (label, kind, names, shown) =>
      names.length > 0 && element("optgroup", { label }, names.map((name) => new Option(shown(name), `${kind}:${name}`)));
    if (vocabularies && app.part("scope").length === 1) {
      app.part("scope").append(...present([group("Vocabulary", "vocabulary", vocabularies, (name) => name.toUpperCase()), group("Facet", "facet", facets, String)]));
    }
    const pick = (choice) => {
      app.part("searching").close();
      app.search = null;
      this.onPick(choice, app.part("new-role").value || null);
    };
    fill(app.part("found"),
      text && !found.length && element("p.empty", {}, none),
      [...(text ? [] : this.first), ...found].map((choice) => conceptButton(choice, pick)),
      app.failed && element("p.caution", {}, app.part("message").textContent),
      text && services && button(`Ask ${services} for “${text}”`, () => app.act({ do: "ask", text }, { quiet: true }), { kind: "ask" }),
      text && this.allowsLocal && conceptButton({ label: text, vocabulary: "local", about: "Add as a local term" }, pick));
    if (this.isEntering) this.enter();
  },
};

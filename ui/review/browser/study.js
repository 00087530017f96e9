// The pages on how surely and how alike reviewers decide.

const figure = (value) => (value === null ? "–" : value.toFixed(2));
const labelsOf = (names) => element("span.facts", {}, names.map(badge));
const itemOf = ({ sentence, term }) => [term && element("strong", {}, `${term}: `), sentence];

PAGES.second = {
  keys: () => ({ u: () => app.act({ do: "undo last" }) }),

  draw({ doubts, total }) {
    const settle = ({ work, term }, accept, label) => button(label, () => app.act({ do: "settle", work, term, accept }));
    return sheet(
      element("h2", {}, `Second look: ${counted(total, "decision")}`),
      about("Decisions that were slow for their reviewer, reversed, disputed, or against the model, the most doubtful first. One that you settle leaves the list."),
      doubts.length > 0 && table(["Work", "Term", "Decision", "Why", ""], doubts.map((doubt) => [
        link({ work: doubt.work, term: doubt.term }, doubt.title), [element("strong", {}, doubt.label), about(doubt.sentence)],
        `${doubt.status} by ${doubt.reviewer}`, doubt.reasons.join("; "), bar(settle(doubt, true, "Accept"), settle(doubt, false, "Reject"))])));
  },
};

PAGES.activity = {
  draw: ({ decisions }) => sheet(
    element("h2", {}, "What is recorded of your work"),
    about("Each decision keeps your name, the time, how long it took less idle time, your reason, and what you did just before. " +
      "Blind labels keep your name and how long they took. RDF tells when a term was decided; only the activity export has the rest. These are your latest decisions."),
    table(["When", "Work", "Decision", "Seconds", "Reason", "Before it"], decisions.map(({ at, work, action, label, seconds, reason, trail }) => [
      new Date(at).toLocaleString(), link({ work }, work), `${action}: ${label}`, seconds?.toFixed(1), reason, trail.join(", ")]))),
};

PAGES.label = {
  arrive() {
    Object.assign(this, { chosen: [], sent: new Set() });
  },

  scrollKey: () => `${PAGES.label.item()?.number}`,

  item() {
    return app.view.items.find(({ number }) => !this.sent.has(number));
  },

  give(labels) {
    const item = this.item();
    if (!item || !labels.length) return;
    app.act({ do: "label", item: item.number, labels, purpose: app.view.purpose });
    this.sent.add(item.number);
    this.tick([]);
  },

  tick(chosen) {
    this.chosen = chosen;
    app.draw();
  },

  keys() {
    if (this.item()?.term) return { a: () => this.give(["accepted"]), x: () => this.give(["rejected"]) };
    const ticks = app.model.categories.map(({ name }, i) => [i + 1, () => this.tick(withCategory(this.chosen, name))]);
    return { ...Object.fromEntries(ticks), enter: () => this.give(this.chosen) };
  },

  draw({ purpose, left, answers }) {
    const item = this.item();
    const isSame = ({ mine, settled }) => mine.join() === settled.join();
    const last = answers.at(-1);
    return sheet(
      bar(element("h2.spacer", {}, purpose === "practice" ? "Practice" : "Blind labelling"), `${left.toLocaleString()} left`, link({ page: "agreement" }, "Back to Agreement")),
      last && element("div#feedback.box", {},
        element("strong", {}, isSame(last) ? "✓ The same as the settled label" : "✕ Not the settled label"), element("p", {}, itemOf(last)),
        bar("You:", labelsOf(last.mine), "Settled:", labelsOf(last.settled), spacer(), `${answers.filter(isSame).length} of ${answers.length} the same so far`)),
      !item && element("p.empty", {}, left > this.sent.size ? "Loading…" : "Nothing is left for you to label."),
      item && element("div.question", {}, picture(item.picture, 320, ""),
        element("div", {}, element("strong", {}, item.title), element("p#item.quote", {}, quoted(item.around || item.sentence, item.sentence)))),
      item?.term && [element("h2", {}, `Should this work have the term “${item.term}”?`),
        bar(button(["Accept ", key("A")], () => this.give(["accepted"])), button(["Reject ", key("X")], () => this.give(["rejected"])))],
      item && !item.term && [bar(element("h2.spacer", {}, "Which one or two categories has the marked sentence?"),
        button(["Save ", key("Enter")], () => this.give(this.chosen), { kind: "primary", disabled: !this.chosen.length })),
        categoryChoices(this.chosen, (chosen) => this.tick(chosen), true)]);
  },
};

PAGES.agreement = {
  draw({ rows, reviewers, items, left, disputed, bands }) {
    const chosen = app.place.reviewers?.split("\n") ?? reviewers;
    const compare = (name) => (on) => app.go({ ...app.place, reviewers: (on ? [...chosen, name] : chosen.filter((each) => each !== name)).join("\n") }, "replace");
    const draw = (count) => Number(count) >= 1 && app.act({ do: "draw works", count: Math.floor(count) });
    return sheet(
      element("h2", {}, "Agreement"),
      about("Reviewers label the same sentences and terms, blind to each other and to the model. That changes no term. An alpha of 0.8 or more is reliable, and under 0.67 calls for a talk."),
      bar(button("Draw works to label…", () => ask("How many works?", [["10", "Number of works"]], "Draw", draw)),
        items > 0 && [link({ page: "label" }, `Label (${left.toLocaleString()} of ${items.toLocaleString()} left for you)`), link({ page: "label", practice: "1" }, "Practise on settled labels")]),
      reviewers.length > 2 && bar("Compare:", reviewers.map((name) => checkbox(name, chosen.includes(name), compare(name)))),
      items > 0 && !rows.length && element("p.empty", {}, "The figures appear once two reviewers have labelled the same items."),
      element("div.pair", {}, ["sentences", "terms"].map((of) => this.figures(of, rows.filter((row) => row.of === of)))),
      bands.length > 0 && [element("h2", {}, "Time against agreement"), about("The labels in fifths, from each reviewer’s fastest to their slowest, and how far each fifth agrees with the others."), this.plot(bands)],
      disputed.length > 0 && [element("h2", {}, "Where you differ"), table(["Item", "Labels", "Settled"], disputed.map((item) => [
        itemOf(item), Object.entries(item.said).map(([name, labels]) => element("p", {}, `${name}: `, labelsOf(labels))), [labelsOf(item.settled), this.settle(item)]]))]);
  },

  settle(item) {
    const give = (labels) => app.act({ do: "label", item: item.number, labels, purpose: "settled" });
    return item.term ? bar(button("Accept", () => give(["accepted"])), button("Reject", () => give(["rejected"]))) : button("Settle…", () => categorize(item.sentence, item.settled, give));
  },

  figures(of, rows) {
    if (!rows.length) return null;
    const names = { overall: () => element("strong", {}, "Overall"), without: (name) => `Without ${name}`, category: badge, pair: String, work: (work) => link({ work }, work) };
    const show = (own) => table(["", "Items", "Alpha", "Kappa", "F"], own.map(({ by, name, items, alpha, kappa, f }) => [names[by](name), items, figure(alpha), figure(kappa), figure(f)]));
    const [best] = rows.filter((row) => row.by === "without").sort((one, other) => other.alpha - one.alpha);
    return element(`div#of-${of}`, {}, element("h2", {}, of === "terms" ? "Terms" : "Sentences"),
      best?.alpha > rows[0].alpha + 0.1 && element("p.box", {}, `Alpha rises from ${figure(rows[0].alpha)} to ${figure(best.alpha)} without ${best.name}, who may want some practice.`),
      show(rows.filter((row) => row.by !== "work")), element("details", {}, element("summary", {}, "By work"), show(rows.filter((row) => row.by === "work"))));
  },

  plot(bands) {
    return element("div.plot", { role: "img", ariaLabel: bands.map(([seconds, share]) => `${seconds.toFixed(0)} seconds: ${percent(share)}`).join(", ") },
      bands.map(([seconds, share]) => element("div", {}, percent(share), element("span", { style: `height: ${share * 120}px` }), `${seconds.toFixed(1)} s`)));
  },
};

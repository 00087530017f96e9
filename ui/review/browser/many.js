// The gallery, and the view by term.

const FILTERS = ["status", "flag", "source", "text", "category", "role", "vocabulary", "verdict", "least_score"];
const SIGNS = { new: "○ New", started: "◐ Started", done: "● Done", flagged: "⚑ Flagged", note: "✎ Note", clash: "⚠ Reviewers differ" };

const filterOf = (place) => Object.fromEntries(FILTERS.filter((name) => place[name]).map((name) => [name, place[name]]));
const narrow = (changes, history) => app.go({ ...app.place, start: "", count: "", ...changes }, history);

function searchField(name, label) {
  app.typed[name] = app.isTyping === name ? app.typed[name] : app.place[name] ?? "";
  const oninput = ({ target }) => {
    Object.assign(app, { isTyping: name }).typed[name] = target.value;
    clearTimeout(app.typing);
    app.typing = setTimeout(() => narrow({ [name]: target.value }, "replace"), 200);
  };
  return field(name, label, { type: "search", oninput });
}

function filterBar(view) {
  const choose = (name, label, options) => {
    const list = select(label, [["", label], ...options], app.place[name], (value) => narrow({ [name]: value }));
    return list.classList.toggle("set", Boolean(app.place[name])), list;
  };
  const same = (names) => names.map((name) => [name, SIGNS[name] ?? name]);
  return element("div.bar.filters", {},
    searchField("text", "Title, creator or id"),
    choose("status", "Status", same(["new", "started", "done"])),
    choose("flag", "Flag", [[`for:${app.frame.reviewer};`, "⚑ For me"], ...same(["flagged", "note", "clash"])]),
    choose("source", "Source", view.sources),
    choose("category", "Category", app.model.categories.map(({ name, label }) => [name, label])),
    choose("role", "Role", roleOptions()),
    choose("vocabulary", "Vocabulary", view.vocabularies.map((name) => [name, name.toUpperCase()])),
    choose("least_score", "Score", [0.5, 0.6, 0.7, 0.8, 0.9].map((score) => [score, `${percent(score)} or more`])),
    choose("verdict", "Decision", [["proposed", "undecided"], ...same(["accepted", "rejected", "cataloged"])]),
    Object.keys(filterOf(app.place)).length > 0 && button("Clear", () => ((app.isTyping = null), narrow(Object.fromEntries(FILTERS.map((name) => [name, ""]))))));
}

function pager({ start, size, total }) {
  const turn = (label, to) => button(label, () => app.go({ ...app.place, start: to ? String(to) : "" }), { disabled: to < 0 || to >= total });
  return total > size && [turn("‹ Previous", start - size), `${(start + 1).toLocaleString()}–${Math.min(start + size, total).toLocaleString()} of ${total.toLocaleString()}`, turn("Next ›", start + size)];
}

// The count comes first, and the server acts only on the very terms that were counted.
function confirmBulk({ count, works, mark }, accept, what) {
  const place = { ...app.place };
  const verb = `${accept ? "Accept" : "Reject"} ${counted(count, "term")}`;
  if (!count) return app.tell({ message: "No term here is undecided." });
  ask(`${verb} on ${counted(works, "work")}?`, [], verb, () => app.act({ do: "decide all", place, mark, accept }),
    about(`These are ${what} that the filter shows, on all its pages. Decided terms stay as they are, and one Undo takes it all back.`));
}

const undoButton = () => button(["Undo ", key("U")], () => app.press("u"));

PAGES.gallery = {
  keys: () => ({ u: () => app.act({ do: "undo last" }) }),
  scrollKey: () => app.address(app.place),

  arrive({ bulk }) {
    if (bulk) confirmBulk(bulk, app.place.count === "accept", `the undecided terms${app.place.least_score ? ` of ${percent(app.place.least_score)} or more` : ""}`), app.remember({ count: "" });
  },

  draw(view) {
    const { progress, total, cards } = view;
    const card = ({ work, title, creator, status, accepted, flags, picture: image }) =>
      Object.assign(link({ ...filterOf(app.place), work }, picture(image, 320, ""), element("strong", {}, title), about(creator),
        element("p.facts", {}, [status, ...flags].map((name) => element(`span.${name}`, {}, SIGNS[name])), accepted > 0 && `${accepted} accepted`)), { className: "card" });
    const count = (verdict, label, filter) => button(label, () => app.go({ ...app.place, ...filter, count: verdict }, "replace"));
    return [
      filterBar(view),
      element("div.bar.filters", {},
        element("progress", { value: progress.done, max: total || 1 }),
        element("span#progress", {}, `${progress.done.toLocaleString()} of ${counted(total, "work")} done, ${progress.started.toLocaleString()} started`), spacer(),
        count("accept", "Accept these terms…", { least_score: app.place.least_score || "0.5" }), count("reject", "Reject these terms…"), undoButton(),
        button("Export…", () => app.go({ ...filterOf(app.place), page: "export" })), pager(view)),
      element("div.cards.scrolls", {}, cards.map(card), !cards.length && element("p.empty", {}, "No work passes this filter.")),
    ];
  },
};

PAGES.terms = {
  scrollKey: () => `${app.place.find}`,

  arrive({ cards }) {
    this.at = cards.findIndex((card) => card.status === "proposed");
  },

  keys() {
    const step = (by) => () => this.choose(Math.min(Math.max(this.at + by, 0), app.view.cards.length - 1));
    return { a: () => this.decide("accept", this.at), x: () => this.decide("reject", this.at), u: () => app.act({ do: "undo last" }), arrowdown: step(1), arrowup: step(-1) };
  },

  choose(at) {
    this.at = at;
    app.draw();
    app.root.querySelector(".card.chosen")?.scrollIntoView({ block: "nearest" });
  },

  decide(verdict, at) {
    const { cards } = app.view;
    if (!cards[at]) return;
    app.act({ do: verdict, work: cards[at].work, term: cards[at].term });
    cards[at].status = `${verdict}ed`;
    this.choose(cards.findIndex((card, i) => i > at && card.status === "proposed"));
  },

  draw(view) {
    const { concepts, cards, chosen, bulk } = view;
    // A decided card may leave a filtered list, so the choice follows its card and not its place.
    if (this.cards && this.cards !== cards && this.address === app.address(app.place) && this.cards[this.at]) {
      const { work, term } = this.cards[this.at];
      this.at = cards.findIndex((card) => card.work === work && card.term === term);
    }
    Object.assign(this, { cards, address: app.address(app.place) });
    const entry = ({ concept, label, vocabulary, works, undecided }) => Object.assign(
      link({ ...app.place, start: "", concept }, element("span.label", {}, label), element("span.source", {}, vocabulary), about(`${undecided.toLocaleString()} of ${works.toLocaleString()} undecided`)),
      { ariaCurrent: concept === app.place.concept ? "true" : null });
    const card = (each, i) => element(`div.card.${each.status}.${i === this.at ? "chosen" : ""}`, { onclick: () => this.choose(i) },
      picture(each.picture, 320, ""), link({ work: each.work, term: each.term }, element("strong", {}, each.title)),
      element("p.quote", {}, each.reason || (each.sentence && quoted(each.sentence, each.words))),
      bar(element("span.facts.spacer", {}, `${role(each.role).label}, ${each.status === "proposed" ? percent(each.score) : each.status}`),
        verdicts(each.title, each.status, (verdict) => this.decide(verdict, i))));
    const all = (accept, label) => button(`${label} ${bulk.count.toLocaleString()}…`, () => confirmBulk(bulk, accept, `the undecided “${chosen.label}” terms`), { disabled: !bulk.count });
    return [
      filterBar(view),
      element("div.split", {},
        element("div#concepts", {}, bar(searchField("find", "Find a term")), element("div.scrolls", {}, concepts.map(entry)), bar(link({ ...app.place, concept: "" }, `House rules (${view.rules.length})`))),
        chosen ? element("div.column", {},
          element("div.bar.filters", {}, element("div.spacer", {}, element("h2", {}, chosen.label), about(chosen.about)),
            all(true, "Accept all"), all(false, "Reject all"),
            button("Never propose…", () => ask(`Never propose “${chosen.label}”?`, [], "Make it a rule", () => app.act({ do: "rule", uri: chosen.uri, label: chosen.label, words: "" }),
              about("It holds for every work. Undo does not take it back: remove it under House rules."))), undoButton(), pager(view)),
          element("div.cards.wide.scrolls", {}, cards.map(card)),
          element("p.keys", {}, key("A"), " accept ", key("X"), " reject ", key("↓"), key("↑"), " choose"))
          : this.rules(view.rules)),
    ];
  },

  rules(rules) {
    const add = (heading, words) => finder.open("rule", heading, ({ uri, label }) => app.act({ do: "rule", uri: uri ?? null, label, words }), { allowsLocal: true });
    return element("div.sheet", {},
      element("p", {}, "Choose a term on the left to see all the works that it is proposed for, and decide on them together."),
      element("h2", {}, "House rules"), about("They hold at once for the undecided terms of every work, and for all later proposals."),
      rules.length > 0 && table(["Rule", ""], rules.map((rule) => [
        rule[0] ? `“${rule[0]}” means ${rule[2]}` : `Never propose ${rule[2]}`, button("Remove", () => app.act({ do: "remove rule", rule }))])),
      bar(button("Never propose…", () => add("Never propose this concept", "")),
        button("A word means…", () => ask("Which word or phrase?", [["", "The words"]], "Next", (words) => words.trim() && add(`What “${words}” means here`, words))),
        button("Propose", () => app.act({ do: "propose" }))));
  },
};

// The review page: one work, with its picture, text and terms.

const LIKELY = 0.55;
const FIRST = 5;
const ALWAYS_SHOWN = 6;
const MOST_SHOWN = 14;
const HELP = [
  ["A, X", "accept or reject, and move on"], ["1 to 9", "accept the terms up to that rank"], ["↓, ↑", "choose a term"],
  ["B", "accept the broader term instead"], ["S", "another sense, or a narrower term"], ["R", "give a reason"],
  ["/", "add a term"], ["T", "make a term of the selected words"], ["U", "undo"], ["D", "mark the work done, and go to the next"],
  ["N, P, F", "the next, the previous or any work"], ["G", "the gallery"], ["V, Z", "the next view; zoom"], ["M, C", "flag for a colleague; leave a note"],
];

const desk = (PAGES.work = {
  arrive(work) {
    Object.assign(this, { open: new Set(), chosen: null, image: 0, shown: null });
    Object.assign(this, { seen: new Map(), usefulness: null, isOutdated: false });
    this.arrange();
    if (this.term(app.place.term)) this.reveal(app.place.term);
    app.remember({ work: work.key });
    app.lastWork = app.place;
  },

  // New proposals are laid out afresh, once they have come.
  afterJob() {
    this.isOutdated = app.view;
  },

  scrollKey: () => app.view.key,

  keys() {
    const work = app.view;
    const withChosen = (use) => () => this.term(this.chosen) && use(this.term(this.chosen));
    return {
      a: () => this.decide("accept", this.chosen),
      x: () => this.decide("reject", this.chosen),
      ...Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8, 9].map((rank) => [rank, () => this.acceptFirst(rank)])),
      b: withChosen((term) => term.broader && termColumn.pick(term)(term.broader)),
      s: withChosen((term) => termColumn.findSense(term)),
      r: () => app.root.querySelector(".detail input")?.focus(),
      "/": () => this.add(),
      t: () => textColumn.makeTerm(),
      u: () => this.act({ do: "undo" }),
      d: () => (this.act({ do: "done", on: true }), this.go(work.next)),
      n: () => this.go(work.next),
      p: () => this.go(work.previous),
      f: () => finder.open("works", "Find a work by title, creator or id", ({ key }) => app.go({ work: key })),
      g: () => app.go({ ...filterOf(app.place), page: "gallery" }),
      v: () => ((this.image = (this.image + 1) % Math.max(work.images.length, 1)), app.trail.push("view"), app.draw()),
      z: () => this.zoom(),
      m: () => ask("Flag this work", [["", "For whom (optional)"], ["", "What to look at"]], "Flag", (name, reason) => this.act({ do: "flag", for: name, on: true, reason })),
      c: () => ask("Leave a note", [["", "The note", "textarea"]], "Save", (text) => this.act({ do: "note", text })),
      "?": () => dialog("Keys", table(["Key", "Does"], HELP.map(([keys, what]) => [key(keys), what]))),
      arrowdown: () => this.step(1),
      arrowup: () => this.step(-1),
    };
  },

  // What the reviewer does

  act: (action) => app.act({ ...action, work: app.view.key }),
  go: (work) => work && app.go({ ...filterOf(app.place), work }),
  term: (key) => app.view.terms.find((term) => term.key === key),

  decide(verdict, key) {
    if (!key) return;
    this.act({ do: verdict, term: key, reason: app.typed[`reason ${key}`] ?? "" });
    delete app.typed[`reason ${key}`];
    const listed = this.listed();
    this.choose(listed.slice(listed.findIndex((term) => term.key === key) + 1).find((term) => this.status(term) === "proposed")?.key);
  },

  acceptFirst(rank) {
    const terms = this.inFold("").filter((term) => this.seen.get(term.key).rank <= rank && this.status(term) === "proposed");
    if (terms.length) this.act({ do: "accept first", terms: terms.map((term) => term.key) });
    this.choose(this.listed().find((term) => this.status(term) === "proposed")?.key);
  },

  step(by) {
    const listed = this.listed();
    const at = listed.findIndex((term) => term.key === this.chosen);
    this.choose((at < 0 ? listed.at(by > 0 ? 0 : -1) : listed[at + by])?.key ?? this.chosen, "arrow");
  },

  reveal(key) {
    this.chosen = key ?? false;
    if (this.term(key) && this.fold(this.term(key))) this.open.add(this.fold(this.term(key)));
  },

  choose(key, how) {
    if (how) app.trail.push(`choose by ${how}`);
    this.reveal(key);
    app.remember({ term: key || "" });
    if (this.term(key)?.isBrief) app.refresh();
    app.draw();
    for (const id of ["terms", "passages"]) app.part(id).querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
  },

  add({ span = null, text = "" } = {}) {
    const add = (concept, name) => this.act({ do: "add", uri: concept.uri ?? null, label: concept.label, role: name, span });
    finder.open("new", span ? `Make a term of “${text}”` : "Add a term", add, { text, allowsLocal: true });
  },

  zoom() {
    const image = app.view.images[this.image];
    if (!image) return;
    app.trail.push("zoom");
    const pane = element("div.zoom", { title: "Click to zoom in and out" }, picture(image, 3600, app.view.title));
    pane.onclick = ({ offsetX, offsetY, target }) => {
      const [x, y] = [offsetX / target.clientWidth, offsetY / target.clientHeight];
      pane.classList.toggle("near");
      pane.scrollTo(x * pane.scrollWidth - pane.clientWidth / 2, y * pane.scrollHeight - pane.clientHeight / 2);
    };
    dialog(app.view.title, pane).className = "whole";
  },

  // The order of the terms

  status(term) {
    const mine = (action) => action.work === app.view.key && (action.term === term.key || action.terms?.includes(term.key));
    const last = app.actions.findLast((action) => mine(action) && ["accept", "reject", "accept first"].includes(action.do));
    return last ? `${last.do.split(" ")[0]}ed` : term.status;
  },

  // A term stays where it was first seen, so that a decision never moves the list under the hand. The five likeliest
  // come first, grouped by role, and then the others in the same way.
  arrange() {
    const { terms } = app.view;
    const proposals = terms.filter((term) => term.status !== "cataloged");
    const fresh = terms.filter((term) => this.seen.get(term.key)?.isContext !== (term.role === "context"));
    const placed = fresh.map((term) => {
      const [place, isContext] = [proposals.indexOf(term), term.role === "context"];
      const isUnlikely = place >= (term.score < LIKELY ? ALWAYS_SHOWN : MOST_SHOWN);
      const fold = ["accepted", "cataloged"].includes(term.status) ? "" : isContext ? "context" : isUnlikely ? "unlikely" : "";
      const tier = this.seen.size ? "Added" : place < 0 ? "Cataloged" : place < FIRST ? "" : "More";
      return { key: term.key, fold, tier, role: term.role, isContext };
    });
    const tiers = ["", "More", "Cataloged", "Added"].flatMap((tier) => [...Map.groupBy(placed.filter((each) => each.tier === tier), (each) => each.role).values()]);
    let rank = this.seen.size ? Infinity : 0;
    for (const each of tiers.flat()) {
      this.seen.delete(each.key);
      this.seen.set(each.key, { ...each, rank: each.fold || each.tier === "Cataloged" ? Infinity : ++rank });
    }
  },

  fold(term) {
    return this.seen.get(term.key).fold;
  },

  inFold(fold) {
    const order = [...this.seen.keys()];
    return app.view.terms.filter((term) => this.fold(term) === fold).sort((one, other) => order.indexOf(one.key) - order.indexOf(other.key));
  },

  listed() {
    return ["", ...Object.keys(FOLDS).filter((fold) => this.open.has(fold))].flatMap((fold) => this.inFold(fold));
  },

  foldButton(fold, label) {
    const isOpen = this.open.has(fold);
    return button(`${isOpen ? "▾" : "▸"} ${label}`, () => {
      this.open[isOpen ? "delete" : "add"](fold);
      app.trail.push(`fold ${fold}`);
      if (isOpen && this.seen.get(this.chosen)?.fold === fold) this.chosen = false;
      app.draw();
    }, { kind: "fold", ariaExpanded: isOpen });
  },

  // Drawing

  draw(work) {
    if (this.isOutdated && this.isOutdated !== work) Object.assign(this, { seen: new Map(), usefulness: null, isOutdated: false });
    if (!work.analysed && app.job.running) this.isOutdated = work;
    this.arrange();
    const listed = this.listed();
    this.chosen ??= listed.find((term) => term.status === "proposed")?.key;
    const command = (label, pressed, properties) => button([label, " ", key(pressed.toUpperCase())], () => app.press(pressed), properties);
    return [
      element("div#heading.bar", {},
        element("h1#title", { title: work.title }, work.title || work.key),
        Object.keys(filterOf(app.place)).length > 0 && link({ work: work.key }, "Filtered ✕"),
        command("Undo", "u", { disabled: !work.canUndo }), command("Flag", "m"), command("Note", "c"),
        work.progress === "done" ? button("✓ Done", () => this.act({ do: "done", on: false }), { ariaPressed: true, title: "Open it again" }) : command("Done", "d"),
        command("Find", "f", { ariaLabel: "Find a work" }),
        command("‹", "p", { disabled: !work.previous, ariaLabel: "Previous work" }),
        element("span#position", {}, `${work.position.toLocaleString()} of ${work.count.toLocaleString()}`),
        command("›", "n", { disabled: !work.next, ariaLabel: "Next work" })),
      element("main", {}, this.record(work), textColumn.draw(work), termColumn.draw(work)),
    ];
  },

  record(work) {
    const image = work.images[this.image];
    const name = JSON.stringify(image ?? null);
    if (this.shown?.name !== name) this.shown = { name, figure: element("figure#picture", { onclick: () => this.zoom() }, picture(image, 1100, work.title)) };
    const [doubts, doubtful] = work.doubts;
    return element("section#record.scrolls", { ariaLabel: "Image and record" },
      this.shown.figure,
      image && element("div#views.bar", {}, button(["Zoom ", key("Z")], () => this.zoom()),
        work.images.length > 1 && button([`View ${this.image + 1} of ${work.images.length} `, key("V")], () => app.press("v"))),
      element("dl", {}, work.record.map(([label, value]) => [element("dt", {}, label), element("dd", {}, value)])),
      work.flag && element("div.box.flag", {}, element("strong", {}, `⚑ ${work.flag.by} flagged this${work.flag.for && ` for ${work.flag.for}`}`), element("p", {}, work.flag.reason),
        button("Clear the flag", () => this.act({ do: "flag", for: "", on: false }))),
      work.notes.map(([by, text]) => element("p.box", {}, element("strong", {}, `${by}: `), text)),
      element("div#matches", {},
        work.matches.filter((match) => !match.doubtful).map((match) =>
          element("p", {}, `Found in ${match.citation}, by ${match.reason}. `, textColumn.settle(match, false, "Not this work"))),
        doubts > 0 && doubtful !== work.key && link({ work: doubtful }, `Matches with books to confirm: ${doubts}`)),
      work.notice && !app.job.running && element("div#notice.box", {}, element("p", {}, work.notice), addUsualButton()),
      work.credits.length > 0 && element("details", {}, element("summary", {}, "Vocabulary credits"), work.credits.join(" ")));
  },
});

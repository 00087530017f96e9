// The right of the review page: a work's terms, grouped by role.

const FOLDS = { unlikely: "Less likely", context: "Only mentioned" };

const termColumn = {
  draw(work) {
    const count = (status) => work.terms.filter((term) => desk.status(term) === status).length;
    const groups = Map.groupBy(desk.inFold(""), (term) => {
      const { tier, role: name } = desk.seen.get(term.key);
      return present([tier, role(name).label]).join(" · ");
    });
    const folds = Object.entries(FOLDS).filter(([fold]) => desk.inFold(fold).length);
    return element("section#side", { ariaLabel: "Terms" },
      bar(element("h2", {}, "Terms"), element("span#tally", {}, `${count("accepted")} accepted, ${count("rejected")} rejected`),
        button(["Add a term ", key("/")], () => desk.add())),
      element("div#terms.scrolls", {},
        [...groups].map(([heading, terms]) => [element("h3", {}, heading), terms.map((term) => this.term(term, desk.seen.get(term.key).role))]),
        folds.map(([fold, heading]) => [
          desk.foldButton(fold, `${heading} (${desk.inFold(fold).length})`),
          desk.open.has(fold) && desk.inFold(fold).map((term) => this.term(term, fold)),
        ]),
        (!work.terms.length || (!work.analysed && app.job.running)) && element("p.empty", {}, work.analysed ? "No terms were found." : app.job.running ? "Terms are on their way." : button("Propose terms", () => app.act({ do: "propose" })))),
      element("p.keys", {}, key("A"), " accept ", key("X"), " reject ", key("5"), " accept the first five ", key("↓"), key("↑"), " choose ", key("?"), " all keys"));
  },

  term(term, group) {
    const status = desk.status(term);
    const isChosen = term.key === desk.chosen;
    const { rank } = desk.seen.get(term.key);
    const warn = (text) => element("strong.caution", {}, `⚠ ${text}`);
    const summary = element("div.summary", { onclick: () => desk.choose(term.key, "list") },
      element("span.rank", { title: "Its rank. That key accepts the terms up to it." }, rank < 10 && rank),
      element("div", {},
        element("span.label", {}, term.label), element("span.source", {}, term.vocabulary),
        term.words && element("span.said", {}, `“${term.words}”`),
        element("span.facts", {},
          term.role !== group && element("span.role", {}, role(term.role).label),
          term.categories.slice(0, isChosen ? 9 : 2).map(badge),
          term.reason && element("em", {}, "inferred"), term.image && element("em", {}, "on one image"),
          term.unasked && element("em", {}, "not looked up yet"),
          term.clash && warn("reviewers differ"), term.above && warn("broader than another"),
          term.change && warn("out of date"), term.caution && warn("look carefully"))),
      element("span.score", { title: "The estimated chance that you accept it" }, status === "proposed" ? percent(term.score) : status),
      verdicts(term.label, status, (verdict) => desk.decide(verdict, term.key)));
    return element(`div.term.${status}.${isChosen ? "chosen" : ""}`, {}, summary, isChosen && this.detail(term));
  },

  pick(term) {
    return (concept) => desk.act({ do: "sense", term: term.key, uri: concept.uri });
  },

  findSense(term) {
    finder.open("sense", `Another sense for “${term.label}”, or a narrower term`, this.pick(term),
      { of: term.concept?.uri ?? "", first: present([term.rivals, term.broader]) });
  },

  detail(term) {
    const act = (action) => desk.act({ ...action, term: term.key });
    const images = app.view.images.map(({ source }, i) => [source, `Only view ${i + 1}`]);
    const said = (text) => text && element("p", {}, text);
    const settle = (accept, label) => button(label, () => act({ do: "settle", accept }));
    return element("div.detail", {},
      term.clash && bar(said(Object.entries(term.clash).map(([name, view]) => `${name}: ${view}`).join("; ")),
        settle(true, "Settle: accept"), settle(false, "Settle: reject")),
      said(term.above && `The narrower “${term.above}” is accepted too. Usually that one is enough.`),
      said(term.unasked && `${term.unasked} may have this name, but has not been asked. The next proposals will ask.`),
      [term.change, term.caution, term.why, ...term.quotes].map(said),
      term.concept?.about && about(term.concept.about),
      term.concept?.note && element("p.note", {}, term.concept.note),
      (term.rivals.length > 0 || term.broader) && element("div.rivals", {},
        element("span.about", {}, term.status === "cataloged" && !term.concept ? "Link it to:" : "Or accept instead:"),
        present([term.rivals.slice(0, 3), term.broader]).map((concept) => conceptButton({ ...concept, note: concept.note || concept.about }, this.pick(term)))),
      bar(
        select("Role", roleOptions(), term.role, (name) => act({ do: "role", role: name })),
        term.categories.length > 0 && button("Category…", () => categorize(term.label, term.categories.slice(0, 2), (categories) => act({ do: "categories", categories }))),
        button(["Narrower, other… ", key("S")], () => this.findSense(term)),
        term.change && button("Keep as it is", () => act({ do: "keep", reason: term.change })),
        images.length > 1 && select("Holds for", [["", "The whole work"], ...images], term.image, (image) => act({ do: "image", image }))),
      bar(field(`reason ${term.key}`, "Reason for your decision (optional)", { onkeydown: (event) => void (["Enter", "Escape"].includes(event.key) && event.target.blur()), className: "spacer" }),
        button("House rule…", () => this.rules(term))));
  },

  rules(term) {
    const close = (then) => () => (app.part("dialog").close(), then());
    const add = (concept, words) => app.act({ do: "rule", uri: concept.uri ?? null, label: concept.label, words });
    dialog("A house rule, for the undecided terms of every work",
      bar(button(`Never propose “${term.label}”`, close(() => add({ ...term.concept, label: term.label }, "")))),
      term.said && bar(button(`Here “${term.said}” always means…`, close(() => finder.open("rule", `What “${term.said}” means here`,
        (concept) => add(concept, term.said), { first: present([term.concept, term.rivals]), allowsLocal: true })))),
      about("The rules are listed under By term."));
  },
};

// The collection's free tags, the commonest first, each with whether it names something visible.

PAGES.tags = {
  scrollKey: () => app.address(app.place),

  draw(view) {
    if (!view.total && !app.place.find && !app.place.listed) return this.empty();
    return [
      element("div.bar.filters", {},
        searchField("find", "Find a tag"),
        checkbox(`Only the stop and go lists (${view.listed.toLocaleString()})`, Boolean(app.place.listed), (on) => narrow({ listed: on ? "yes" : "" })),
        spacer(), button("Propose", () => app.act({ do: "propose" })), pager(view)),
      element("div.scrolls", {}, element("div#tags.sheet", {},
        about(`Each tag is judged here by itself. On a work, the other tags may give it another sense. Once a tag has ${view.decisions} decisions in review, their majority holds. Always and Never go before both.`),
        view.total ? table(["Tag", "Works", "Visible?", "Why", "Concept", "Proposed as", "Make it visible"], view.tags.map((each) => this.row(each)))
          : element("p.empty", {}, app.place.find ? "No tag has those letters." : "No tag is on the lists yet."))),
    ];
  },

  row({ tag, works, listed, visible, role: name, reason, concept }) {
    const waiting = app.actions.findLast((action) => action.do === "list tag" && action.tag === tag);
    const now = waiting ? waiting.visible : listed;
    const list = (label, kind, value) => button(label,
      () => (app.act({ do: "list tag", tag, visible: now === value ? null : value }), app.draw()),
      { kind, ariaLabel: `${label} visible: ${tag}`, ariaPressed: now === value, title: now === value ? "Press again to take it off the list" : "" });
    return [
      element("span.label", {}, tag), works.toLocaleString(),
      element(`span.verdict.${visible ? "shown" : ""}`, {}, visible ? "● Visible" : "○ Not visible"), reason,
      concept ? element("span", { title: concept.note }, concept.label, element("span.source", {}, concept.vocabulary)) : about("Not linked"),
      name ? role(name).label : about("No term"),
      bar(list("Always", "always", true), list("Never", "never", false)),
    ];
  },

  empty() {
    return element("div#tags.sheet", {},
      element("h2", {}, "No work has tags yet"),
      element("p", {}, "Import a sheet with a column named “tags”, with a work’s tags split by | or ; or commas. A column with another name can be chosen as tags before importing."),
      element("p", {}, "Limner then tells the tags that name something in the picture, such as “flower”, from those that do not, such as “holiday” or “nikon”."),
      bar(link({ page: "import" }, "Import a sheet")));
  },
};

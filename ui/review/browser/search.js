// Search by description, "more like this", and browsing the hierarchy.

function marked(sentence, marks) {
  const letters = [...sentence];
  const piece = (start, end) => letters.slice(start, end).join("");
  return [marks.map(([start, end], i) => [piece(marks[i - 1]?.[1] ?? 0, start), element("mark.chosen", {}, piece(start, end))]), piece(marks.at(-1)?.[1] ?? 0)];
}

PAGES.search = {
  scrollKey: () => app.address({ ...app.place, pages: "" }),
  change: (changes) => app.go({ ...app.place, like: "", pages: "", typed: "", again: "", ...changes }),

  arrive() {
    app.typed.q = app.place.q ?? "";
    if (!app.place.q && !app.place.like) setTimeout(() => app.root.querySelector("input[name=q]")?.focus());
  },

  improve({ links, trials }) {
    const add = (broader) => app.act({ do: "link words", word: app.typed.word ?? "", other: app.typed.other ?? "", broader })
      .then(({ failed }) => failed || (Object.assign(app.typed, { word: "", other: "" }), app.draw()));
    const withFile = (step) => async ([file]) => file && (await app.upload([file])) && app.act({ do: step, name: (this.file = file.name) });
    const failures = trials.filter(([, , rank]) => rank !== 1);
    return sheet(
      bar(element("h2", {}, "Your own words"), spacer(), button("Back to search", () => this.change({ improve: "" }))),
      about("Tell search what the vocabularies do not. A link holds at once, for everyone on this project."),
      bar(field("word", "A word, such as wrap"), field("other", "Another, such as shawl"), button("They mean the same", () => add(false)), button("The second is broader", () => add(true))),
      links.length > 0 && table(["Link", ""], links.map(([word, other, said]) => [said, button("Remove", () => app.act({ do: "unlink words", word, other }), { ariaLabel: `Remove ${said}` })])),
      element("h2", {}, "Did it help?"),
      about("Choose a sheet with the columns query and id: descriptions, each with the work that it should find. Learning fits the ranking to them."),
      bar(fileButton("Score a file of queries", {}, withFile("score queries")),
        this.file && jobButton(`Score ${this.file} again`, { do: "score queries", name: this.file }), fileButton("Learn from a file of queries", {}, withFile("learn queries"))),
      failures.length > 0 && table(["Not found first", "Wanted", "Came", "First was"], failures.map(([q, id, rank, first]) => [link({ page: "search", q }, q), id, rank || "missed", first])));
  },

  draw(view) {
    const { preparing, sought, model, cards, hasMore, path, branches } = view;
    if (app.place.improve) return this.improve(view);
    if (preparing) {
      app.remember({ again: "" });
      clearTimeout(this.waiting);
      this.waiting = setTimeout(() => app.page === this && !preparing.failed && app.refresh(), 1500);
      return sheet(element("h2", {}, "Getting ready to search"), about("Limner reads each text once. That takes up to twice as long as proposing did, and you can go on working meanwhile."),
        preparing.running && bar(preparing.message, element("progress", preparing.share ? { value: preparing.share } : {})),
        preparing.failed && [element("p.caution", {}, preparing.message), bar(button("Try again", () => this.change({ again: "1" })))]);
    }
    const { q = "", concept } = app.place;
    const onsubmit = (event) => (event.preventDefault(), this.change({ q: app.typed.q.trim() }));
    const choose = (name, label, options) => {
      const list = select(label, [["", label], ...options], app.place[name], (value) => this.change({ [name]: value, q: app.typed.q }));
      return list.classList.toggle("set", Boolean(app.place[name])), list;
    };
    const step = (uri, ...label) => link({ ...app.place, like: "", pages: "", concept: uri }, label);
    const card = ({ work, title, sentence, marks, reason, picture: image }) => element("div.card", {},
      Object.assign(picture(image, 320, ""), { onclick: () => app.go({ work }) }), link({ work }, element("strong", {}, title)), sentence && element("p.quote", {}, marked(sentence, marks)), about(reason),
      link({ page: "search", like: work }, "More like this"));
    const isMended = sought && sought !== q.trim().replace(/\s+/g, " ");
    return [
      element("form.bar.filters", { onsubmit },
        field("q", "Describe the picture, such as: woman in a shawl by a window", { type: "search", className: "wide", autocomplete: "off" }), element("button.primary", {}, "Search"),
        choose("category", "In any sentence", app.model.categories.map(({ name, label }) => [name, label])), choose("role", "In any role", roleOptions()),
        button("Improve…", () => this.change({ improve: "1" }), { type: "button" })),
      element("div#finding", {},
        element("div#branches.scrolls", { role: "navigation", ariaLabel: "Concepts" },
          element("div.path", {}, concept ? step("", "All concepts") : element("strong", {}, "Browse by concept"),
            path.map(([uri, label]) => (uri === concept ? element("strong", {}, label) : step(uri, label)))),
          branches.map(([uri, label, works]) => step(uri, element("span", {}, label), element("span.about", {}, works.toLocaleString())))),
        element("div.column", {},
          model && element("div.filters", {}, `Like “${model}”`),
          isMended && element("div.filters", {}, "Searched for ", element("strong", {}, sought), ". ", link({ ...app.place, typed: "1" }, `Search for “${q}” instead`)),
          element("div.cards.wide.scrolls", {}, cards.map(card),
            hasMore && button("Show more", () => app.go({ ...app.place, pages: String(Number(app.place.pages || 1) + 1) }, "replace")),
            !cards.length && element("p.empty", {}, q || concept || model ? "Nothing was found. Try other words, or fewer filters." : "Describe a picture in your own words, or choose a concept."))))];
  },
};

// The pages that give results out: exports, and SPARQL.

const FORMAT_GROUPS = {
  "Records": ["vra", "mods", "dc", "linked-art"],
  "Spreadsheets": ["sheet", "omeka", "contentdm", "islandora", "collectionbuilder", "csv"],
  "Linked data": ["turtle", "jsonld", "rdfxml", "ntriples", "dump", "annotations"],
  "Other": ["tei", "jsonl", "activity"],
};

async function download(name, size) {
  const [pieces, { piece }] = [[], app.view];
  for (let offset = 0; offset < size; offset += piece) {
    const { content, failed } = await app.act({ do: "download", name, offset }, { quiet: true });
    if (failed) return;
    pieces.push(Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0)));
  }
  const href = URL.createObjectURL(new Blob(pieces));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

PAGES.export = {
  format: "vra",
  options: {},
  columns: {},

  choose(format) {
    Object.assign(this, { format, options: { proposed: this.options.proposed }, columns: {} });
    app.typed.separator = "";
    app.draw();
  },

  chooseColumns(headers) {
    const names = element("datalist#headers", {}, headers.filter(Boolean).map((header) => new Option(header)));
    const row = ({ name, label }) => {
      const input = element("input.wide", { ariaLabel: `Column for ${label}`, placeholder: "The usual column", value: this.columns[name] ?? "" });
      input.setAttribute("list", "headers");
      input.oninput = () => (this.columns[name] = input.value.trim());
      return [label, input];
    };
    dialog("Which column takes each role", about("Name a new column, or one that the sheet has: terms are then added after its values."), names,
      table(["Role", "Column"], app.model.roles.filter(({ name }) => name !== "context").map(row)),
      bar(button("Done", () => (app.part("dialog").close(), app.draw()), { kind: "primary" })));
  },

  draw(view) {
    const { formats, originals, files, total, base, licence } = view;
    const { name, choices, quoting } = formats.find((each) => each.name === this.format) ?? formats[0];
    const { options } = this;
    const kept = originals[name] ?? [];
    const file = kept.length > 1 ? options.file ?? kept.at(-1) : "";
    const quote = options.quote ?? quoting === "quotes";
    const tick = (option, label, on = options[option]) => checkbox(label, Boolean(on), (value) => ((options[option] = value), app.draw()));
    const list = element("select", { ariaLabel: "Format", onchange: ({ target }) => (target.blur(), this.choose(target.value)) },
      Object.entries(FORMAT_GROUPS).map(([label, names]) => element("optgroup", { label },
        names.flatMap((own) => formats.filter((each) => each.name === own)).map((each) => new Option(each.title, each.name, false, each.name === name)))));
    const columns = Object.entries(this.columns).filter(([, header]) => header);
    const start = () => app.act({
      do: "export", format: name, place: filterOf(app.place), proposed: Boolean(options.proposed), each: Boolean(options.each),
      quote, profile: options.plain ? "vra" : "full", columns, separator: app.typed.separator ?? "", file });
    const setAddresses = () => ask("Addresses in linked data", [[base, "Base, such as https://example.org/collection/"], [licence, "Address of your records’ licence"]], "Save",
      (base, licence) => app.act({ do: "addresses", base: base.trim(), licence: licence.trim() }), about("Each work’s address starts with the base. Set it before you first publish, and then leave it."));
    return [filterBar(view), sheet(
      element("h2", {}, `Export ${Object.keys(filterOf(app.place)).length ? "" : "all "}${counted(total, "work")}`),
      about("With their accepted and cataloged terms. The filters above choose the works. Who decided, how fast and why is in the activity export only."),
      !view.hasAccepted && !options.proposed && name !== "activity" && total > 0 &&
        element("p.box", {}, "No proposal has been accepted yet, so this export adds no terms. ", link({ page: "work" }, "Go to review")),
      bar(list, file && select("Which file", kept.map((each) => [each, each]), file, (value) => ((options.file = value), app.draw())),
        button("Export", start, { kind: "primary", disabled: app.job.running || !total })),
      element("div.options", {},
        name !== "activity" && tick("proposed", "Include unreviewed terms, marked as such"),
        view.hasBooks && quoting && name !== "tei" && tick("quote", "Quote the text of books, which may be under copyright. Citations always stay", quote),
        choices.includes("profile") && tick("plain", "Only the records (plain VRA), without categories and evidence"),
        choices.includes("each") && tick("each", "A file for each work, in a ZIP"),
        choices.includes("columns") && bar(button("Choose columns…", () => this.chooseColumns(name === "sheet" ? view.headers[file || kept[0]] ?? [] : [])),
          field("separator", "Separator (optional)"), columns.length > 0 && about([...new Set(columns.map(([, header]) => header))].join(", "))),
        ["linked-art", ...FORMAT_GROUPS["Linked data"]].includes(name) && bar(button("Addresses…", setAddresses), about(`Works are named ${base}work/…`))),
      !app.frame.isTeam && bar(jobButton("Back up", { do: "back up" }), about("A copy of the whole project, with every decision, to keep or to take to another computer.")),
      files.length > 0 && table(["File", "Size", "Made", ""], files.map(([name, size, made]) => [
        name, `${Math.ceil(size / 1000).toLocaleString()} kB`, new Date(made * 1000).toLocaleString(), button("Download", () => download(name, size), { ariaLabel: `Download ${name}` })])))];
  },
};

PAGES.sparql = {
  proposed: false,
  asPictures: true,

  arrive({ examples }) {
    this.editor ??= element("textarea#editor", {
      ariaLabel: "Query", spellcheck: false, value: localStorage.getItem("limner query") ?? examples[0][1],
      oninput: () => localStorage.setItem("limner query", this.editor.value),
      onkeydown: (event) => { if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.preventDefault(), this.run(); },
    });
    Object.assign(this, { asked: null, outcome: null, step: "" });
  },

  // The server answers with a `step` until it is done. Only the latest query's answer is shown.
  async ask(asked, download = "") {
    const id = `${Math.random()}`;
    Object.assign(this, { latest: id, step: "Running the query…" }).redraw();
    for (;;) {
      const outcome = await app.act({ do: "query", id, ...asked, download }, { quiet: true });
      if (this.latest !== id) {
        if (!outcome.step) return null;
        continue;
      }
      this.step = outcome.step ?? "";
      if (!outcome.step) return outcome;
      this.redraw();
    }
  },

  async run() {
    const asked = { query: this.editor.value, proposed: this.proposed };
    const outcome = await this.ask(asked);
    if (outcome) Object.assign(this, { asked, outcome }).redraw();
  },

  async save(suffix) {
    const outcome = await this.ask(this.asked, suffix);
    if (outcome?.problem) this.outcome = outcome;
    this.redraw();
    if (outcome?.file && app.page === this) download(...outcome.file);
  },

  // The editor stays in place, so that it keeps its cursor.
  redraw() {
    if (app.page === this) fill(app.part("answer"), this.drawAnswer());
  },

  drawAnswer() {
    if (this.step) return element("div.bar.filters", {}, element("progress"), this.step);
    if (!this.outcome) return element("p.empty", {}, "Choose an example or write a query, and press Run.");
    const { problem, header, rows, hasMore, isGraph, keys, cards } = this.outcome;
    if (!rows) return element("div.sheet", {}, element("p.caution", {}, problem ?? this.outcome.message));
    const shortened = (text) => {
      const [prefix, namespace] = Object.entries(app.view.prefixes).find(([, each]) => text.startsWith(each)) ?? [];
      return prefix ? element("span", { title: text }, `${prefix}:${text.slice(namespace.length)}`) : text;
    };
    const cell = (text) => (Object.hasOwn(keys, text) ? link({ work: keys[text] }, keys[text]) : shortened(text));
    const card = ({ work, title, picture: image }) => Object.assign(link({ work }, picture(image, 320, ""), element("strong", {}, title)), { className: "card" });
    const view = (label, asPictures) => button(label, () => Object.assign(this, { asPictures }).redraw(), { ariaPressed: this.asPictures === asPictures });
    const [asPictures, works] = [this.asPictures && cards.length > 0, Object.keys(keys).length];
    const count = asPictures ? `${hasMore || works > cards.length ? "The first " : ""}${counted(cards.length, "work")}` : `${hasMore ? "The first " : ""}${counted(rows.length, "row")}`;
    return [
      element("div.bar.filters", {}, element("span#count", {}, count), cards.length > 0 && [view("Pictures", true), view("Table", false)], spacer(),
        rows.length > 0 && ["Download all as", (isGraph ? [["ttl", "Turtle"]] : [["csv", "CSV"]]).concat([["json", "JSON"]]).map(([suffix, label]) => button(label, () => this.save(suffix)))]),
      !rows.length ? element("p.empty", {}, "Nothing matches. Only accepted and cataloged terms are stated of a work.")
        : asPictures ? element("div.cards.scrolls", {}, cards.map(card))
        : element("div.scrolls.rows", {}, table(header, rows.map((row) => row.map(cell))))];
  },

  draw({ examples, prefixes, seconds }) {
    const open = (place) => {
      if (!place) return;
      this.editor.value = examples[place][1];
      app.draw();
      this.run();
    };
    return element("div#querying", {},
      element("div.column", {},
        bar(select("Examples", [["", "Examples…"], ...examples.map(([title], i) => [i, title])], "", open), button("Run", () => this.run(), { kind: "primary", title: "Ctrl+Enter" })),
        this.editor,
        checkbox("Include unreviewed terms, under lim:proposedTerm", this.proposed, (on) => (this.proposed = on)),
        about(`These prefixes are declared: ${Object.keys(prefixes).join(", ")}. A query is stopped after ${seconds} seconds.`)),
      element("div#answer.column", { role: "region", ariaLabel: "Answer" }, this.drawAnswer()));
  },
};

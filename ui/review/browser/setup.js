// The pages for importing and for vocabularies.

const sheet = (...content) => element("div.scrolls.column", {}, element("div.sheet", {}, content));
const jobButton = (label, action, properties) => button(label, () => app.act(action), { disabled: app.job.running, ...properties });
const newProject = () => ask("A new project", [["", "Its name"]], "Create", (name) => name.trim() && app.go({ project: name.trim() }));
const addUsualButton = (names = app.model.usual) =>
  jobButton("Add AAT, TGN, ULAN and LCSH", { do: "add vocabularies", names }, { title: "Downloads about 2 GB, once for all projects" });

function fileButton(label, properties, onFiles) {
  const input = element("input", { type: "file", ariaLabel: label, hidden: true, ...properties, onchange: () => onFiles([...input.files]) });
  return [button(label, () => input.click()), input];
}

PAGES.import = {
  arrive() {
    Object.assign(this, { names: [], layouts: [], columns: {}, hasPictures: false, isReady: false, clash: "", combine: false });
  },

  afterJob() {
    if (!app.job.failed) this.arrive();
  },

  async take(files) {
    const isPicture = (file) => app.view.pictures.some((suffix) => file.name.toLowerCase().endsWith(suffix));
    const visible = files.filter((file) => !/(^|\/)[.~]/.test(file.webkitRelativePath || file.name));
    if (!visible.length || !(await app.upload(visible))) return;
    const names = visible.filter((file) => file.webkitRelativePath || !isPicture(file)).map((file) => file.webkitRelativePath.split("/")[0] || file.name);
    this.names = [...new Set([...this.names, ...names])];
    this.hasPictures ||= visible.some((file) => isPicture(file) && !file.webkitRelativePath);
    this.preview();
  },

  async preview() {
    const { names, columns } = this;
    const outcome = await app.act({ do: "columns", names, columns, worksheet: app.typed.worksheet ?? "" }, { quiet: true });
    Object.assign(this, { layouts: outcome.layouts ?? [], isReady: true });
    app.draw();
  },

  draw({ fields, sources, isSample, notice }) {
    const { names, columns, hasPictures, clash, combine } = this;
    const mapping = ([name, own]) => [element("h3", {}, `How ${name} will be read`), table(["Column", "Holds", "For example"], own.map(([header, field, example]) => [
      header,
      select(`What ${header} holds`, [["", "(only keep it)"], ...fields.map((each) => [each, role(each)?.label ?? each[0].toUpperCase() + each.slice(1)])], field,
        (value) => ((columns[header] = value || "ignore"), this.preview())),
      example.slice(0, 70)]))];
    const ondrop = (event) => (event.preventDefault(), this.take([...event.dataTransfer.files]));
    const start = () => app.act({ do: "import", names, columns, pictures: hasPictures, clash, combine, worksheet: app.typed.worksheet ?? "" });
    const trySample = () => (app.frame.isTeam || app.go({ project: "limner-demo" }), app.act({ do: "sample" }));
    return sheet(
      element("h2", {}, "Bring in records, books and pictures"),
      notice && !app.job.running && element("div.box", {}, element("p", {}, notice), addUsualButton()),
      isSample && !app.frame.isTeam ? element("div.box", {}, element("p", {}, "This is the sample. Your own files get a project of their own, so that no sample work ends up in your exports."),
        button("Start my own project…", newProject)) : element("div.drop", { ondrop, ondragover: (event) => event.preventDefault() },
        element("p", {}, "Drop files here. Sheets (Excel, CSV), VRA Core, MODS, LIDO and IIIF; books in PDF, Word, EPUB, HTML, TEI, Markdown or text; and pictures, which are matched by name or id."),
        bar(fileButton("Choose files", { multiple: true }, (files) => this.take(files)), fileButton("Choose a folder", { webkitdirectory: true }, (files) => this.take(files)),
          !sources.length && !this.isReady && button("Or try the sample", trySample, { disabled: app.job.running }))),
      this.isReady && [
        element("p", {}, `Ready: ${[...names, ...(hasPictures ? ["pictures"] : [])].join(", ")}`),
        bar(button("Import and propose", start, { kind: "primary", disabled: app.job.running }), button("Start over", () => (this.arrive(), app.draw())), spacer()),
        this.layouts.length > 0 && bar(
          sources.length > 0 && select("Rows with known ids", [["", "Known ids: ask if in doubt"], ["update", "Known ids: update those works"], ["separate", "Known ids: other works"]], clash, (value) => (this.clash = value, app.draw())),
          checkbox("Rows with one id are one work", combine, (on) => (this.combine = on, app.draw())),
          this.layouts.some(([name]) => /\.(xls.?|ods)$/i.test(name)) && field("worksheet", "Worksheet (optional)", { onchange: () => this.preview() })),
        this.layouts.map(mapping)],
      sources.length > 0 && [
        element("h2", {}, "Propose and learn"),
        about("Propose finds terms for the works that are new or changed. Learn studies your cataloged terms and decisions first. Neither alters a decision."),
        bar(jobButton("Propose", { do: "propose" }), jobButton("Learn", { do: "learn" }), link({ page: "work" }, "Go to review")),
        element("h2", {}, "In this project"), about(sources.slice(0, 60).join(", "), sources.length > 60 && ", …")]);
  },
};

PAGES.vocabularies = {
  draw({ rows, used, problems, changes }) {
    const use = (names) => app.act({ do: "use vocabularies", names: names.filter((name) => name !== "starter") });
    const row = ({ name, title, size, added, licence, way }) => [
      added && used && checkbox(used.includes(name) ? `${used.indexOf(name) + 1}.` : "", used.includes(name), (on) => use(on ? [...used, name] : used.filter((each) => each !== name))),
      [element("strong", {}, name.toUpperCase()), " ", title],
      added ? `${counted(size, "concept")}${way === "lookup" ? " looked up" : ""}, ${added}, ${licence}` : name === "lcnaf" ? "Names in your projects would be sent to the Library of Congress" : "",
      added ? bar(jobButton("Update", { do: "update vocabulary", name }), used?.indexOf(name) > 0 && button("Prefer", () => use([name, ...used])),
        button("Remove", () => ask(`Remove ${name} from this computer?`, [], "Remove", () => app.act({ do: "remove vocabulary", name }), about("Projects keep their terms."))))
        : bar(jobButton("Add", { do: "add vocabularies", names: [name] }, { ariaLabel: `Add ${name}` }),
          !app.frame.isTeam && fileButton("From a file…", { ariaLabel: `A file of ${name}` }, async ([file]) => (await app.upload([file])) && app.act({ do: "add list", name, file: file.name })))];
    const missing = app.model.usual.filter((name) => !rows.find((each) => each.name === name).added);
    const addList = async ([file]) => (await app.upload([file])) && ask("A name for this list", [[file.name.replace(/\..*/, "").replace(/\W+/g, "-").toLowerCase(), "Name"]], "Add",
      (name) => app.act({ do: "add list", name, file: file.name }), about("Afterwards, tick it to use it in this project."));
    return sheet(
      element("h2", {}, "Vocabularies"), about("They are fetched once for all projects; AAT, TGN, ULAN and LCSH come to about 2 GB. Tick those that this project uses; the first is preferred."),
      problems.map((problem) => element("p.caution", {}, problem)),
      table(["Use", "Vocabulary", "On this computer", ""], rows.map(row)),
      bar(missing.length > 0 && addUsualButton(missing), fileButton("Add your own list (Excel, CSV, SKOS)", {}, addList), used && jobButton("Propose", { do: "propose" }),
        used && button("Check for outdated terms", () => app.go({ ...app.place, check: "1" }, "replace"))),
      changes && (changes.length ? table(["Term", "What happened", "Works", ""], changes.map(({ uri, label, what, works, canFollow }) => [
        label, what, works, bar(canFollow && button("Follow", () => app.act({ do: "follow", uri })), button("Keep", () => app.act({ do: "keep all", uri })))]))
        : element("p", {}, "No term is out of date.")));
  },
};

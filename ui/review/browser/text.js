// The middle of the review page: a work's passages, the most useful first.

const PARAGRAPHS_SHOWN = 3;

const textColumn = {
  draw(work) {
    const [shown, folded] = this.inOrderOfUse(work);
    const isOpen = desk.open.has("paragraphs");
    const hasChosen = (passage) => passage.sentences.some(({ pieces }) => pieces.some(([, , keys]) => keys.includes(desk.chosen)));
    const attach = () => finder.open("paragraphs", "Attach a paragraph: a nearby one, or search the books",
      ({ text, about }) => desk.act({ do: "attach", text, citation: about }), { of: work.key });
    return element("section#text", { ariaLabel: "Passages" },
      bar(element("h2", {}, "Text"), spacer(),
        button(["Term from selection ", key("T")], () => this.makeTerm(), { title: "Select some words first", onmousedown: (event) => event.preventDefault() }),
        button("Attach…", attach, { ariaLabel: "Attach a paragraph" }), button("Paste…", () => this.paste(), { ariaLabel: "Paste or add a document" })),
      element("div#passages.scrolls", {},
        work.matches.filter((match) => match.doubtful).map((match) => this.doubt(match)),
        shown.map((passage) => this.passage(passage)),
        work.tags.length > 0 && this.tags(work.tags),
        folded.length > 0 && desk.foldButton("paragraphs", `More paragraphs (${folded.length})`),
        folded.filter((passage) => isOpen || hasChosen(passage)).map((passage) => this.passage(passage)),
        !work.passages.length && !work.tags.length && element("p.empty", {}, "This work has no text.")));
  },

  // A paragraph keeps the place where it was first seen, so that rating it does not move it under the hand.
  inOrderOfUse({ passages }) {
    const paragraphs = passages.filter((passage) => passage.kind === "paragraph");
    const known = desk.usefulness;
    desk.usefulness = new Map(paragraphs.map(({ key, usefulness }) => [key, known ? known.get(key) ?? 2 : usefulness])); // a new one leads
    const use = (passage) => desk.usefulness.get(passage.key);
    const ranked = paragraphs.toSorted((one, other) => use(other) - use(one));
    const shown = ranked.filter((passage, i) => use(passage) >= 1 || (i < PARAGRAPHS_SHOWN && use(passage) > 0));
    return [[...passages.filter((each) => each.kind !== "paragraph"), ...shown], ranked.slice(shown.length)];
  },

  passage(passage) {
    const rate = (useful, label) => button(label,
      () => desk.act({ do: "rate", passage: passage.key, useful: passage.rating === useful ? null : useful }), { ariaPressed: passage.rating === useful });
    return element(`div.passage.${passage.kind}`, {},
      passage.sentences.map((sentence) => this.sentence(passage, sentence)),
      passage.foreign && element("cite", {}, "This is not in English, so it gives no terms."),
      passage.kind !== "title" && element("div.under", {},
        element("cite", {}, passage.citation),
        passage.kind === "paragraph" && [rate(true, "Useful"), rate(false, "Not useful")],
        button("Detach", () => desk.act({ do: "detach", passage: passage.key }), { title: "Take it from this work" })));
  },

  tags(tags) {
    return element("div#own-tags.passage", {},
      element("span.sentence", {}, element("span.words", {}, tags.map(([tag, keys], i) => [i > 0 && " · ", this.piece([0, tag, keys])]))),
      element("div.under", {}, element("cite", {}, "Tags that came with the record"), link({ page: "tags" }, element("cite", {}, "All tags"))));
  },

  sentence(passage, { offset, categories, pieces }) {
    const correct = () => categorize(pieces.map(([, words]) => words).join(""), categories,
      (chosen) => desk.act({ do: "sentence", passage: passage.key, offset, categories: chosen }));
    const tag = categories.length > 0 && button(categories.map(badge), correct, { kind: "tag", title: "Change this sentence’s categories" });
    const words = pieces.map((piece) => Object.assign(this.piece(piece), { passage: passage.key, offset: piece[0] }));
    return tint(element("span.sentence", {}, tag, element("span.words", {}, words)), categories[0]);
  },

  piece([, text, keys]) {
    const stated = keys.map((key) => desk.term(key)).filter((term) => !term.reason);
    if (!stated.length && !keys.includes(desk.chosen)) return element("span", {}, text);
    const lead = stated.find((term) => !desk.fold(term) || desk.status(term) !== "proposed");
    const following = stated[(stated.findIndex((term) => term.key === desk.chosen) + 1) % stated.length];
    const onclick = () => following && !this.selected() && desk.choose(following.key, "words");
    return element(`mark.${lead ? desk.status(lead) : ""}.${keys.includes(desk.chosen) ? "chosen" : ""}`, { onclick }, text);
  },

  // The server counts characters, and the browser counts halves of some of them.
  selected() {
    const [range] = document.getSelection().getComposedRanges({ shadowRoots: [app.root.getRootNode()] });
    const at = (node, offset) => node.parentNode?.passage && [node.parentNode.passage, node.parentNode.offset + [...node.data.slice(0, offset)].length];
    const [from, to] = range ? [at(range.startContainer, range.startOffset), at(range.endContainer, range.endOffset)] : [];
    if (!from || !to || from[0] !== to[0] || from[1] >= to[1]) return null;
    const pieces = app.view.passages.find(({ key }) => key === from[0]).sentences.flatMap(({ pieces }) => pieces);
    const letters = pieces.flatMap(([offset, text]) => [...text].map((letter, i) => [offset + i, letter]));
    const own = letters.filter(([offset]) => from[1] <= offset && offset < to[1]);
    const [first, last] = [own.find(([, letter]) => letter.trim()), own.findLast(([, letter]) => letter.trim())];
    return first && { span: [from[0], first[0], last[0] + 1], text: own.map(([, letter]) => letter).join("").trim() };
  },

  makeTerm() {
    const selection = this.selected();
    if (selection) desk.add(selection);
    else app.tell({ message: "Select some words in one passage first." });
  },

  paste() {
    const onchange = async ({ target }) => {
      const [file, work] = [target.files[0], app.view.key];
      app.part("dialog").close();
      if (await app.upload([file])) app.act({ do: "document", name: file.name, work });
    };
    ask("Add text to this work", [["", "The text. A blank line starts a paragraph.", "textarea"], ["", "Where it is from"]], "Add",
      (text, citation) => desk.act({ do: "attach", text, citation }),
      element("label", {}, "Or a document (Word, PDF, HTML, text): ", element("input#document", { type: "file", onchange })));
  },

  settle(match, same, label) {
    return button(label, () => app.act({ do: "match", number: match.number, same }).then(() => desk.afterJob()));
  },

  doubt(match) {
    return element("div.match", {},
      element("strong", {}, match.title ? `Is “${match.title}” in this book the same work?` : "Does this book speak of this work?"),
      about(`${match.citation}. Matched by ${match.reason}.`),
      match.picture && element("img", { src: match.picture, alt: match.title, referrerPolicy: "no-referrer" }),
      match.texts.map((text) => element("blockquote", {}, text)),
      bar(this.settle(match, true, "The same work"), this.settle(match, false, "Another work")));
  },
};

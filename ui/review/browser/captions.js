// The Captions page: one work's caption and alt text, with the sentences that they come from.

const SURELY_QUOTED = 6; // runs of three words, as in typed_metadata/captions/tracing.py
const GOOD_DRAFT = {
  grammar: "Every sentence is whole and correct", redundancy: "Nothing is said twice", clarity: "It is clear who and what is meant",
  focus: "All of it is about this work", structure: "The order makes sense",
};

const wordCount = (text) => text.split(/\s+/).filter(Boolean).length;
const isAlike = (one, other) => one.text === other.text && one.altText === other.altText;

function runsOfThree(text) {
  const found = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return found.slice(2).map((last, i) => `${found[i]} ${found[i + 1]} ${last}`);
}

// Where in some runs a sentence stands, though it may have been edited, or else -1.
function placeOf(sentence, runs) {
  const own = runsOfThree(sentence);
  const kept = own.map((run) => runs.indexOf(run)).filter((place) => place >= 0);
  return kept.length >= Math.max(Math.min(own.length / 2, SURELY_QUOTED), 2) ? kept[kept.length >> 1] : -1;
}

PAGES.captions = {
  edits: new Map(), // what was typed and not yet approved, for each work

  arrive(work) {
    app.remember({ work: work.key });
    this.figure = element("figure#picture", {}, picture(work.image, 1100, work.title));
    window.addEventListener("beforeunload", this.warnOfEdits);
  },

  warnOfEdits: (event) => PAGES.captions.edits.size && event.preventDefault(),
  scrollKey: () => app.view.key,

  keys() {
    return { n: () => this.go(app.view.next), p: () => this.go(app.view.previous), u: () => this.act({ do: "undo" }), f: () => this.find() };
  },

  // What the reviewer does

  act: (action) => app.act({ ...action, work: app.view.key }),
  go: (work) => work && app.go({ ...app.place, work }),
  find: () => finder.open("works", "Find a work by title, creator or id", ({ key }) => PAGES.captions.go(key)),
  name: () => JSON.stringify([app.frame.project, app.view.key]),

  texts() {
    const { text, altText } = this.edits.get(this.name()) ?? app.view.approved ?? app.view.draft;
    return { text, altText };
  },

  edit(change) {
    const texts = { ...this.texts(), ...change };
    if (isAlike(texts, app.view.approved ?? app.view.draft)) this.edits.delete(this.name());
    else this.edits.set(this.name(), texts);
    this.follow();
  },

  rewrite(change) {
    this.edit(change);
    app.draw();
  },

  async approve() {
    const name = this.name();
    const sent = this.edits.get(name);
    const { failed } = await this.act({ do: "approve caption", ...this.texts() });
    if (failed || this.edits.get(name) !== sent) return;
    this.edits.delete(name);
    if (app.page === this) app.draw();
  },

  // The text stays in the editor, so that withdrawing loses nobody's wording.
  withdraw() {
    if (!isAlike(this.texts(), app.view.draft)) this.edits.set(this.name(), this.texts());
    this.act({ do: "withdraw caption" });
  },

  // Drawing

  draw(work) {
    const command = (label, pressed, properties) => button([label, " ", key(pressed.toUpperCase())], () => app.press(pressed), properties);
    const onchange = ({ target }) => target.reportValidity() && (app.remember({ words: target.value }), app.refresh());
    this.keepCaret();
    this.live = { count: element("span#word-count"), altCount: element("span.about"), approval: element("div#approval"), quotes: element("section#quotes.scrolls") };
    this.follow();
    return [
      element("div#heading.bar", {},
        element("h1#title", { title: work.title }, work.title || work.key),
        link({ work: work.key }, "Terms and text"),
        command("Undo", "u", { disabled: !work.canUndo }), command("Find", "f", { ariaLabel: "Find a work" }),
        command("‹", "p", { disabled: !work.previous, ariaLabel: "Previous work" }),
        element("span#position", {}, `${work.position.toLocaleString()} of ${work.count.toLocaleString()}`),
        command("›", "n", { disabled: !work.next, ariaLabel: "Next work" })),
      element("main", {},
        element("section#record.scrolls", { ariaLabel: "Image and record" }, this.figure,
          element("dl", {}, work.record.map(([label, value]) => [element("dt", {}, label), element("dd", {}, value)])), this.ratings(work)),
        element("section#captioning.scrolls", {},
          bar(element("h2", {}, "Caption"), this.live.count, spacer(), element("label.about", {}, "Draft up to ",
            element("input#limit", { type: "number", min: 1, max: 9999, required: true, value: work.limit, onchange }), " words")),
          this.editor("text", "Caption"),
          bar(element("h2", {}, "Alt text"), this.live.altCount), this.editor("altText", "Alt text"), this.live.approval),
        this.live.quotes),
    ];
  },

  editor(name, label) {
    const oninput = ({ target }) => this.edit({ [name]: target.value });
    return element(`textarea#caption-${name}`, { ariaLabel: label, lang: app.view.language, value: this.texts()[name], oninput });
  },

  // A drawing that comes while the reviewer types gives the caret back.
  keepCaret() {
    const { id, selectionStart, selectionEnd, scrollTop } = app.root.querySelector("main textarea:focus") ?? {};
    if (!id) return;
    queueMicrotask(() => {
      app.part(id).focus();
      Object.assign(app.part(id), { selectionStart, selectionEnd, scrollTop });
    });
  },

  // Draw what depends on the text, and leave the editors alone.
  follow() {
    const [work, { text, altText }] = [app.view, this.texts()];
    const isEdited = !isAlike({ text, altText }, work.approved ?? work.draft);
    const [runs, altRuns] = [runsOfThree(text), runsOfThree(altText)];
    const quotes = work.quotes.map((quote) => ({ ...quote, place: placeOf(quote.text, runs) }));
    const used = quotes.filter(({ place }) => place >= 0).sort((one, other) => one.place - other.place);
    const others = quotes.filter(({ place }) => place < 0);
    const isBorrowed = quotes.some((quote) => quote.borrowed && (quote.place >= 0 || placeOf(quote.text, altRuns) >= 0));
    const isDraft = isAlike({ text, altText }, work.draft);
    Object.assign(this.live.count, { textContent: counted(wordCount(text), "word"), className: wordCount(text) > work.limit ? "caution" : "about" });
    this.live.altCount.textContent = counted(wordCount(altText), "word");
    fill(this.live.approval,
      isBorrowed && element("p#borrowed.box", {}, "This quotes a book or an attached text, which may be under copyright. An approved caption goes into the exports."),
      bar(element("span#standing.about", {}, isEdited ? "Edited, not yet approved" : work.approved ? `✓ Approved by ${work.approved.by}` : "Draft"), spacer(),
        !isDraft && button("Back to the draft", () => this.rewrite(work.draft)),
        work.approved && button("Withdraw", () => this.withdraw()),
        button("Approve", () => this.approve(), { kind: "primary", disabled: !text.trim() || Boolean(work.approved && !isEdited) })));
    const add = (quote) => this.rewrite({ text: `${this.texts().text.trimEnd()} ${quote.text}`.trim() });
    const remove = (quote) => this.rewrite({ text: this.texts().text.replace(quote.text, "").replace(/ {2,}/g, " ").trim() });
    fill(this.live.quotes,
      element("h2", {}, "Sources"),
      work.opening && text.includes(work.opening) && this.row({ text: work.opening, citation: "The record", categories: [] }),
      used.map((quote) => this.row(quote, text.includes(quote.text) && button("✕", () => remove(quote), { ariaLabel: `Remove: ${quote.text}`, title: "Remove" }))),
      !work.quotes.length && about("The work has no English or German sentences to draft from. Attach some text under “Terms and text”, or write the caption."),
      others.length > 0 && element("h2", {}, "Other sentences"),
      others.map((quote) => this.row(quote, button("+", () => add(quote), { ariaLabel: `Add: ${quote.text}`, title: "Add at the end" }))));
  },

  row({ text, citation, categories }, control) {
    return element("div.quoted", {},
      element("div", {}, element("p.quote", {}, text), element("cite", {}, categories.map((name) => [badge(name), " "]), citation)), control);
  },

  ratings({ qualities, marks }) {
    const choice = (quality, mark) => button(String(mark), () => this.act({ do: "rate draft", marks: { [quality]: mark } }),
      { ariaLabel: `${quality} ${mark}`, ariaPressed: marks[quality] === mark });
    return element("div#ratings", {}, element("h2", {}, "Rate the draft ", element("span.about", {}, "5 is best")),
      qualities.map((quality) => element("div.bar", { title: GOOD_DRAFT[quality] },
        element("span.spacer", {}, quality), [1, 2, 3, 4, 5].map((mark) => choice(quality, mark)))));
  },
};

// The Translation page: an approved caption and its alt text, beside their translation.

const LOSSES = { name: "Names not found", date: "Dates and numbers not found", sentence: "Left in English" };
const CHECK_AFTER_MS = 400;

PAGES.translation = {
  edits: new Map(), // what was typed and not yet approved, for each work

  arrive(work) {
    app.remember({ work: work.key });
    window.addEventListener("beforeunload", this.warnOfEdits);
  },

  warnOfEdits: (event) => PAGES.translation.edits.size && event.preventDefault(),

  keys() {
    const { go, act } = PAGES.captions;
    return app.view.key ? { n: () => go(app.view.next), p: () => go(app.view.previous), w: () => go(app.view.nextWaiting), u: () => act({ do: "undo" }) } : {};
  },

  // What the reviewer does

  name: () => JSON.stringify([app.frame.project, app.view.key]),
  saved: () => app.view.approved ?? app.view.raw ?? app.view.stale ?? { text: "", altText: "" },

  texts() {
    const { text, altText } = this.edits.get(this.name()) ?? this.saved();
    return { text, altText };
  },

  edit(change) {
    const texts = { ...this.texts(), ...change };
    if (isAlike(texts, this.saved())) this.edits.delete(this.name());
    else this.edits.set(this.name(), texts);
    this.follow(CHECK_AFTER_MS);
  },

  async approve() {
    const [name, sent] = [this.name(), this.edits.get(this.name())];
    const { failed } = await PAGES.captions.act({ do: "approve translation", ...this.texts(), of: app.view.source.key });
    if (!failed && this.edits.get(name) === sent) this.edits.delete(name);
  },

  // The text stays in the editor, so that withdrawing loses nobody's wording.
  withdraw() {
    if (!app.view.raw || !isAlike(this.texts(), app.view.raw)) this.edits.set(this.name(), this.texts());
    PAGES.captions.act({ do: "withdraw translation" });
  },

  // Ask what the translation has lost, once for each wording.
  async check() {
    if (app.page !== this || !app.view.key) return;
    const asked = { do: "check translation", work: app.view.key, of: app.view.source.key, ...this.texts() };
    const question = JSON.stringify(asked);
    if (question === this.question) return this.point();
    Object.assign(this, { question, lost: null });
    const { lost } = asked.text ? await app.act(asked, { quiet: true }) : {};
    if (question === this.question && app.page === this) (this.lost = lost), this.point();
  },

  // Drawing

  draw(work) {
    if (!work.key) return element("div.sheet", {}, about("No English caption is approved yet. Approve one under ", link({ page: "captions" }, "Captions"), "."));
    const command = (label, pressed, properties) => button([label, " ", key(pressed.toUpperCase())], () => app.press(pressed), properties);
    const translate = (label, works) => button(label, () => app.act({ do: "translate", works }, { quiet: true }));
    const english = (name) => element(`p#english-${name}.english.scrolls`, { lang: "en" }, work.source[name]);
    const editor = (name, ariaLabel) => element(`textarea#translated-${name}`,
      { ariaLabel, lang: work.language, value: this.texts()[name], oninput: ({ target }) => this.edit({ [name]: target.value }) });
    const language = new Intl.DisplayNames("en", { type: "language" }).of(work.language);
    PAGES.captions.keepCaret();
    this.live = {
      text: english("text"), altText: english("altText"), losses: element("div#losses.scrolls", { ariaLive: "polite" }),
      standing: element("span#standing"), approval: element("div#approval"),
    };
    this.follow(0);
    return [
      element("div#heading.bar", {},
        element("h1#title", { title: work.title }, work.title || work.key),
        link({ page: "captions", work: work.key }, "Caption and picture"),
        command("Undo", "u", { disabled: !work.canUndo }), command(`${work.waiting.toLocaleString()} waiting`, "w", { disabled: !work.nextWaiting }),
        command("‹", "p", { disabled: !work.previous, ariaLabel: "Previous work" }),
        element("span#position", {}, `${work.position.toLocaleString()} of ${work.count.toLocaleString()}`),
        command("›", "n", { disabled: !work.next, ariaLabel: "Next work" })),
      element("main#translating", {},
        bar(element("h2", {}, "English caption")),
        bar(element("h2", {}, language), this.live.standing, spacer(), !work.raw && !work.approved && translate("Translate", [work.key]),
          work.untranslated > (work.raw || work.approved ? 0 : 1) && translate(`Translate all ${work.untranslated.toLocaleString()}`, null)),
        this.live.text, editor("text", "Translated caption"),
        element("h2", {}, "Alt text"), element("span"),
        this.live.altText, editor("altText", "Translated alt text"),
        this.live.losses, this.live.approval),
    ];
  },

  // Draw what depends on the text, and leave the editors alone.
  follow(wait) {
    const [{ raw, approved, stale }, texts] = [app.view, this.texts()];
    const is = (version) => version && isAlike(texts, version);
    const offer = (label, version) => version && !is(version) && button(label, () => (this.edit(version), app.draw()));
    const standing = is(approved) ? `✓ Approved by ${approved.by}` : is(raw) ? "Machine translation, not approved"
      : is(stale) ? "Of an earlier caption, and no longer exported" : texts.text ? "Edited, not yet approved" : "Not translated yet";
    Object.assign(this.live.standing, { textContent: standing, title: is(raw) ? raw.by : "", className: is(approved) || !texts.text ? "about" : "caution" });
    fill(this.live.approval,
      (texts.text + texts.altText).includes("\ufffd") && element("p.caution", {}, "Fill in each \ufffd: the model could not write that letter or sentence."),
      bar(offer("Back to the machine’s", raw), offer("Use the earlier translation", stale), approved && button("Withdraw", () => this.withdraw()),
        button("Approve", () => this.approve(), { kind: "primary", disabled: !texts.text.trim() || Boolean(is(approved)) })));
    clearTimeout(this.checking);
    this.checking = setTimeout(() => this.check(), wait);
  },

  // Mark in the English what was lost, and list it. The server counts characters, and not UTF-16 units.
  point() {
    for (const name of ["text", "altText"]) {
      const letters = [...app.view.source[name]];
      let at = 0;
      const upTo = (end) => letters.slice(at, (at = Math.max(at, end))).join("");
      fill(this.live[name], (this.lost?.[name] ?? []).map(({ start, end }) => [upTo(start), element("mark.chosen", {}, upTo(end))]), upTo(letters.length));
    }
    const all = Object.values(this.lost ?? {}).flat();
    fill(this.live.losses, this.lost && !all.length && about("✓ No name or date is missing."), Object.entries(LOSSES).map(([kind, label]) => {
      const own = [...new Set(all.filter((loss) => loss.kind === kind).map((loss) => loss.words))];
      return own.length > 0 && element("p", {}, element("strong.caution", {}, `${label}: `), own.join("; "));
    }));
  },
};

// The review desk. Text from files and vocabularies enters the page only as text nodes.

const LIKELY = 0.55;
const ALWAYS_SHOWN = 6;
const PARAGRAPHS_SHOWN = 3;
const MAX_DOCUMENT_MB = 100;
const TINTS = ["#2e86de", "#9b59d0", "#e08a1e", "#17a2a2", "#d6567f", "#7a9a1c", "#c9a400", "#8a8a8a"];
const FOLDS = { unlikely: "Less likely", context: "Only mentioned" };

function element(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes.filter(Boolean));
  node.append(...children.flat().filter((child) => child || child === 0));
  return Object.assign(node, properties);
}

class Desk {
  actions = []; // sent, and not yet confirmed
  waitingKeys = []; // pressed while another work was loading
  open = new Set();
  search = null;
  view = 0;

  constructor(root) {
    this.part = (id) => root.querySelector(`#${id}`);
    this.commands = {
      a: () => this.decide("accept", this.chosen),
      x: () => this.decide("reject", this.chosen),
      u: () => this.act({ do: "undo" }),
      n: () => this.go(this.work.next),
      p: () => this.go(this.work.previous),
      f: () => this.startSearch("works", "Find a work by title, creator or id", (work) => this.go(work.key)),
      "/": () => this.startSearch("new", "Add a term", (concept) => this.add(concept)),
      arrowdown: () => this.step(1),
      arrowup: () => this.step(-1),
    };
    for (const [id, key] of Object.entries({ undo: "u", next: "n", previous: "p", find: "f", add: "/" })) {
      this.part(id).onclick = () => this.press(key);
    }
    this.part("learn").onclick = () => this.act({ do: "learn" });
    this.part("add-vocabularies").onclick = () => this.act({ do: "vocabularies" });
    this.part("attach").onclick = () => this.startSearch("paragraphs", "Attach a paragraph: a nearby one, or search the books",
      ({ text, about }) => this.act({ do: "attach", text, citation: about }));
    this.part("paste").onclick = () => this.part("pasting").showModal();
    this.part("save-pasted").onclick = () => {
      this.part("pasting").close();
      this.act({ do: "attach", text: this.part("pasted").value, citation: this.part("pasted-from").value });
      this.part("pasted").value = "";
    };
    this.part("document").onchange = ({ target }) => this.upload(target);
    this.part("scope").onchange = () => this.ask(this.part("query").value);
    for (const button of root.querySelectorAll(".close")) button.onclick = () => button.closest("dialog").close();
    this.part("searching").onclose = () => (this.search = null);
    this.part("query").oninput = (event) => this.ask(event.target.value);
    this.part("query").onkeydown = (event) => {
      if (event.key === "Enter" && this.isAnswered) this.part("found").querySelector("button.concept")?.click();
    };
    document.addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      const busy = root.querySelector("dialog[open]") || event.composedPath()[0].matches?.("select, input");
      if (busy || event.ctrlKey || event.metaKey || event.altKey || !this.part("desk").isConnected) return;
      if (key in this.commands) {
        event.preventDefault();
        this.press(key);
      }
    });
    window.addEventListener("beforeunload", (event) => this.actions.length && event.preventDefault());
  }

  // Talking to the server

  receive(data, setState) {
    this.setState = setState;
    for (const outcome of this.actions.map((action) => data.outcomes[action.token]).filter(Boolean)) this.tell(outcome);
    this.actions = this.actions.filter((action) => !data.outcomes[action.token]);
    clearTimeout(this.poll);
    if (data.job.running) this.poll = setTimeout(() => this.send(), 1000);
    else if (this.data?.job.running) this.folds = new Map();
    if (this.wanted && this.wanted !== data.work.key) return;
    const arrived = this.work?.key !== data.work.key;
    Object.assign(this, { data, work: data.work, wanted: data.work.key });
    if (arrived) {
      this.open.clear();
      this.folds = new Map();
      this.usefulness = new Map();
      this.chosen = null;
      this.since = performance.now();
      this.part("passages").scrollTop = this.part("terms").scrollTop = 0;
    }
    this.draw();
    for (const key of this.waitingKeys.splice(0)) this.press(key);
  }

  send() {
    const { wanted: work, view, search } = this;
    this.setState("request", { work, view, search, actions: [...this.actions], sent: performance.now() });
  }

  act(action) {
    const seconds = Math.round(performance.now() - this.since) / 1000;
    this.since = performance.now();
    this.actions.push({ ...action, work: this.work.key, seconds, token: crypto.randomUUID() });
    this.failed = false;
    this.tell({ message: "Saving…" });
    this.send();
  }

  tell({ message, failed }) {
    if (this.failed && !failed) return;
    this.failed = failed;
    Object.assign(this.part("message"), { textContent: message, className: failed ? "failed" : "" });
  }

  // What the reviewer does

  press(key) {
    if (this.wanted === this.work.key) this.commands[key]();
    else this.waitingKeys.push(key);
  }

  go(key) {
    if (!key) return;
    Object.assign(this, { wanted: key, view: 0 });
    if (!this.actions.length) this.tell({ message: "" });
    this.send();
  }

  decide(verdict, key) {
    if (!key) return;
    this.act({ do: verdict, term: key });
    const listed = this.listed();
    const later = listed.slice(listed.findIndex((term) => term.key === key) + 1);
    this.choose(later.find((term) => this.status(term) === "proposed")?.key ?? null);
  }

  step(by) {
    const listed = this.listed();
    const at = listed.findIndex((term) => term.key === this.chosen);
    this.choose((at < 0 ? listed.at(by > 0 ? 0 : -1) : listed[at + by])?.key ?? this.chosen);
  }

  choose(key) {
    this.chosen = key ?? false;
    const term = this.work.terms.find((each) => each.key === key);
    if (term && this.fold(term)) this.open.add(this.fold(term));
    this.draw();
    for (const id of ["terms", "passages"]) this.part(id).querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
  }

  add(concept) {
    this.act({ do: "add", uri: concept.uri ?? null, label: concept.label, role: this.part("new-role").value || null });
  }

  upload(input) {
    const [file] = input.files;
    const reader = new FileReader();
    reader.onload = () => this.act({ do: "document", name: file.name, content: reader.result.replace(/^.*,/, "") });
    this.part("pasting").close();
    if (file.size < MAX_DOCUMENT_MB * 2 ** 20) reader.readAsDataURL(file);
    else this.tell({ message: `${file.name} is larger than ${MAX_DOCUMENT_MB} MB. Split it.`, failed: true });
    input.value = "";
  }

  startSearch(purpose, heading, onPick) {
    Object.assign(this, { purpose, onPick });
    this.part("search-heading").textContent = heading;
    this.part("new-role").hidden = purpose !== "new";
    this.part("new-role").replaceChildren(new Option("Usual role", ""), ...this.roleOptions());
    const group = (label, kind, names, shown) =>
      names.length > 0 && element("optgroup", { label }, names.map((name) => new Option(shown(name), `${kind}:${name}`)));
    this.part("scope").hidden = !["new", "sense"].includes(purpose);
    this.part("scope").replaceChildren(...[
      new Option("Everywhere", ""),
      group("Vocabulary", "vocabulary", this.data.vocabularies, (name) => name.toUpperCase()),
      group("Facet", "facet", this.data.facets, (name) => name),
    ].filter(Boolean));
    this.part("query").value = "";
    this.part("found").replaceChildren();
    this.part("searching").showModal();
    this.ask("");
  }

  ask(text) {
    this.search = { for: this.purpose, text, scope: this.part("scope").value };
    this.send();
  }

  get isAnswered() {
    return this.search && Object.keys(this.search).every((part) => this.data.search?.[part] === this.search[part]);
  }

  categorize(text, current, action) {
    const chosen = [...current];
    const boxes = this.data.categories.map(({ name }) => element("input", { type: "checkbox", value: name }));
    const show = () => {
      for (const box of boxes) box.checked = chosen.includes(box.value);
      this.part("save-categories").disabled = !chosen.length;
    };
    for (const box of boxes) {
      box.onchange = () => {
        const others = chosen.filter((name) => name !== box.value && ![name, box.value].includes("Other"));
        chosen.splice(0, 2, ...(box.checked ? [...others.slice(-1), box.value] : others));
        show();
      };
    }
    const rows = this.data.categories.map((category, i) =>
      element("label", { title: category.examples.join("\n") },
        boxes[i],
        element("span", {}, this.badge(category.name), " ", category.question),
        element("span.about", {}, category.guidance)));
    this.part("categorized").textContent = text;
    this.part("choices").replaceChildren(...rows);
    this.part("save-categories").onclick = () => {
      this.part("categorizing").close();
      this.act({ ...action, categories: chosen });
    };
    show();
    this.part("categorizing").showModal();
  }

  // The order of the terms

  status(term) {
    const mine = (action) => action.work === this.work.key && action.term === term.key;
    const last = this.actions.findLast((action) => mine(action) && ["accept", "reject"].includes(action.do));
    return last ? `${last.do}ed` : term.status;
  }

  // A term stays in the fold where it was first seen, so that a decision never moves the list under the hand.
  fold(term) {
    const key = `${term.key} ${term.role === "context"}`;
    if (!this.folds.has(key)) {
      const settled = ["accepted", "cataloged"].includes(term.status);
      const unlikely = term.score < LIKELY && this.work.terms.indexOf(term) >= ALWAYS_SHOWN;
      this.folds.set(key, settled ? "" : term.role === "context" ? "context" : unlikely ? "unlikely" : "");
    }
    return this.folds.get(key);
  }

  inFold(fold) {
    return this.work.terms.filter((term) => this.fold(term) === fold);
  }

  listed() {
    return ["", ...Object.keys(FOLDS).filter((fold) => this.open.has(fold))].flatMap((fold) => this.inFold(fold));
  }

  // Drawing

  draw() {
    const { work, part } = this;
    this.chosen ??= this.listed().find((term) => term.status === "proposed")?.key;
    part("title").textContent = part("title").title = work.title || work.key;
    part("position").textContent = `${work.position.toLocaleString()} of ${work.count.toLocaleString()}`;
    part("previous").disabled = !work.previous;
    part("next").disabled = !work.next;
    part("undo").disabled = !work.canUndo;
    this.drawRecord();
    this.drawPassages();
    this.drawTerms();
    if (this.isAnswered) this.drawFound();
  }

  drawRecord() {
    const { work, part, data } = this;
    const { address, source } = work.picture ?? {};
    const placeholder = element("div.placeholder", {},
      element("strong", {}, source ? "This picture can’t be shown" : "No picture"), source);
    if (!address) part("picture").replaceChildren(placeholder);
    else if (this.shownAddress !== address) {
      const image = element("img", { alt: work.title, referrerPolicy: "no-referrer", src: address });
      image.onerror = () => image.replaceWith(placeholder);
      part("picture").replaceChildren(image);
    }
    this.shownAddress = address;
    const nextView = () => {
      this.view = (this.view + 1) % work.views;
      this.send();
    };
    part("views").hidden = work.views < 2;
    part("views").replaceChildren(element("button", { onclick: nextView }, `View ${this.view + 1} of ${work.views} ›`));
    part("fields").replaceChildren(...work.record.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
    const [doubts, doubtful] = data.doubts;
    part("matches").replaceChildren(...[
      ...work.matches.filter((match) => !match.doubtful).map((match) =>
        element("p", {}, `Found in ${match.citation}, by ${match.reason}. `, this.settle(match, false, "Not this work"))),
      doubts > 0 && doubtful !== work.key && element("button", { onclick: () => this.go(doubtful) }, `Matches with books to confirm: ${doubts} ›`),
    ].filter(Boolean));
    part("notice").firstElementChild.textContent = data.notice;
    part("notice").hidden = !data.notice || data.job.running;
    Object.assign(part("job"), { textContent: data.job.message, hidden: !data.job.message });
    part("learn").disabled = data.job.running;
    part("credits").textContent = work.credits.join(" ");
    part("credits").parentElement.hidden = !work.credits.length;
  }

  tint(node, name) {
    node.style.setProperty("--tint", TINTS[this.data.categories.findIndex((category) => category.name === name)] ?? "");
    return node;
  }

  badge(name) {
    const { label } = this.data.categories.find((category) => category.name === name);
    return this.tint(element("span.category", {}, label), name);
  }

  roleOptions(selected) {
    return this.data.roles.map((role) => new Option(role.label, role.name, false, role.name === selected));
  }

  drawPassages() {
    const terms = new Map(this.work.terms.map((term) => [term.key, term]));
    const piece = ([text, keys]) => {
      const stated = keys.map((key) => terms.get(key)).filter((term) => !term.reason);
      if (!stated.length && !keys.includes(this.chosen)) return text;
      const lead = stated.find((term) => !this.fold(term) || this.status(term) !== "proposed");
      const classes = `${lead ? this.status(lead) : ""}.${keys.includes(this.chosen) ? "chosen" : ""}`;
      const following = stated[(stated.findIndex((term) => term.key === this.chosen) + 1) % stated.length];
      return element(`mark.${classes}`, { onclick: () => following && this.choose(following.key) }, text);
    };
    const sentence = (passage, { offset, categories, pieces }) => {
      const text = pieces.map(([words]) => words).join("");
      const onclick = () => this.categorize(text, categories, { do: "sentence", passage: passage.key, offset });
      const tag = categories.length > 0 && element("button.tag", { onclick, title: "Change this sentence’s categories" },
        categories.map((name) => this.badge(name)));
      return this.tint(element("span.sentence", {}, tag, element("span.words", {}, pieces.map(piece))), categories[0]);
    };
    const { passages } = this.work;
    const block = (passage) => element(`div.passage.${passage.kind}`, {},
      passage.sentences.map((each) => sentence(passage, each)),
      passage.foreign && element("cite", {}, "This is not in English, so it gives no terms."),
      passage.kind !== "title" && this.under(passage));
    const [shown, folded] = this.inOrderOfUse();
    const isChosen = (passage) => passage.sentences.some(({ pieces }) => pieces.some(([, keys]) => keys.includes(this.chosen)));
    const isOpen = this.open.has("paragraphs");
    const onclick = () => {
      this.open[isOpen ? "delete" : "add"]("paragraphs");
      this.draw();
    };
    this.part("passages").replaceChildren(...[
      ...this.work.matches.filter((match) => match.doubtful).map((match) => this.doubt(match)),
      ...shown.map(block),
      folded.length > 0 && element("button.fold", { onclick, ariaExpanded: isOpen }, `${isOpen ? "▾" : "▸"} More paragraphs (${folded.length})`),
      ...folded.filter((passage) => isOpen || isChosen(passage)).map(block),
    ].filter(Boolean));
    if (!passages.length) this.part("passages").append(element("p.empty", {}, "This work has no text."));
  }

  // A paragraph keeps the place where it was first seen, so that rating it does not move it under the hand.
  inOrderOfUse() {
    const { passages } = this.work;
    const paragraphs = passages.filter((passage) => passage.kind === "paragraph");
    const isArrival = !this.usefulness.size;
    for (const { key, usefulness } of paragraphs) {
      if (!this.usefulness.has(key)) this.usefulness.set(key, isArrival ? usefulness : 2); // what was just added leads
    }
    const use = (passage) => this.usefulness.get(passage.key);
    const ranked = paragraphs.toSorted((one, other) => use(other) - use(one));
    const count = Math.max(PARAGRAPHS_SHOWN, ranked.filter((passage) => use(passage) >= 1).length);
    const shown = ranked.filter((passage, i) => i < count && use(passage) > 0);
    return [[...passages.filter((each) => each.kind !== "paragraph"), ...shown], ranked.slice(shown.length)];
  }

  under(passage) {
    const rate = (useful, label) => element("button", {
      onclick: () => this.act({ do: "rate", passage: passage.key, useful: passage.rating === useful ? null : useful }),
      ariaPressed: passage.rating === useful,
    }, label);
    return element("div.under", {},
      element("cite", {}, passage.citation),
      passage.kind === "paragraph" && [rate(true, "Useful"), rate(false, "Not useful")],
      element("button", { onclick: () => this.act({ do: "detach", passage: passage.key }), title: "Take it from this work" }, "Detach"));
  }

  settle(match, same, label) {
    return element("button", { onclick: () => this.act({ do: "match", number: match.number, same }) }, label);
  }

  doubt(match) {
    return element("div.match", {},
      element("strong", {}, match.title ? `Is “${match.title}” in this book the same work?` : "Does this book speak of this work?"),
      element("span.about", {}, `${match.citation}. It has ${match.reason}.`),
      match.picture && element("img", { src: match.picture, alt: match.title, referrerPolicy: "no-referrer" }),
      match.texts.map((text) => element("blockquote", {}, text)),
      element("div.bar", {}, this.settle(match, true, "The same work"), this.settle(match, false, "Another work")));
  }

  drawTerms() {
    if (this.part("terms").querySelector("select:focus")) return; // do not close a list that is being read
    const rows = this.inFold("").map((term) => this.term(term));
    for (const [fold, heading] of Object.entries(FOLDS)) {
      const terms = this.inFold(fold);
      const isOpen = this.open.has(fold);
      const onclick = () => {
        this.open[isOpen ? "delete" : "add"](fold);
        if (isOpen && terms.some((term) => term.key === this.chosen)) this.chosen = false;
        this.draw();
      };
      if (terms.length) rows.push(element("button.fold", { onclick, ariaExpanded: isOpen }, `${isOpen ? "▾" : "▸"} ${heading} (${terms.length})`));
      if (isOpen) rows.push(...terms.map((term) => this.term(term)));
    }
    if (!rows.length) rows.push(element("p.empty", {}, this.work.analysed ? "No terms were found." : "No terms yet. Run: limner propose"));
    this.part("terms").replaceChildren(...rows);
    const count = (status) => this.work.terms.filter((term) => this.status(term) === status).length;
    this.part("tally").textContent = `${count("accepted")} accepted, ${count("rejected")} rejected`;
  }

  term(term) {
    const status = this.status(term);
    const isChosen = term.key === this.chosen;
    const verdict = (name, sign, pressed) => {
      const onclick = (event) => {
        event.stopPropagation();
        this.decide(name, term.key);
      };
      return element(`button.${name}`, { onclick, ariaLabel: `${name} ${term.label}`, title: name, ariaPressed: pressed }, sign);
    };
    const role = this.data.roles.find(({ name }) => name === term.role);
    const summary = element("div.summary", { onclick: () => this.choose(term.key) },
      element("div", {},
        element("span.label", {}, term.label), element("span.source", {}, term.vocabulary),
        term.words && element("span.said", {}, `“${term.words}”`),
        element("div.facts", {},
          element("span.role", { title: role.definition }, role.label),
          term.categories.map((name) => this.badge(name)),
          term.reason && element("em", {}, "inferred"),
          term.unasked && element("em", {}, "not looked up yet"),
          term.change && element("strong.caution", {}, "⚠ out of date"),
          term.caution && element("strong.caution", {}, "⚠ look carefully"))),
      element("span.score", { title: "The estimated chance that you accept it" }, status === "proposed" ? `${Math.round(term.score * 100)}%` : status),
      verdict("accept", "✓", ["accepted", "cataloged"].includes(status)),
      verdict("reject", "✕", status === "rejected"));
    return element(`div.term.${status}.${isChosen ? "chosen" : ""}`, {}, summary, isChosen && this.detail(term));
  }

  detail(term) {
    const pick = (concept) => this.act({ do: "sense", term: term.key, uri: concept.uri });
    const onchange = ({ target }) => {
      target.blur();
      this.act({ do: "role", term: term.key, role: target.value });
    };
    const categorize = () => this.categorize(term.label, term.categories.slice(0, 2), { do: "categories", term: term.key });
    return element("div.detail", {},
      term.unasked && element("p", {}, `${term.unasked} may have this name, but has not been asked. The next proposals will ask.`),
      [term.change, term.caution, term.reason, ...term.quotes].filter(Boolean).map((text) => element("p", {}, text)),
      term.concept?.about && element("p.about", {}, term.concept.about),
      term.concept?.note && element("p.note", {}, term.concept.note),
      element("div.bar", {},
        element("select", { onchange, ariaLabel: "Role" }, this.roleOptions(term.role)),
        term.change && element("button", { onclick: () => this.act({ do: "keep", term: term.key, reason: term.change }) }, "Keep as it is"),
        term.categories.length > 0 && element("button", { onclick: categorize }, "Category…"),
        element("button", { onclick: () => this.startSearch("sense", `Another sense for “${term.label}”`, pick) }, "Another sense…")),
      term.rivals.length > 0 && element("div.rivals", {},
        element("span.about", {}, term.status === "cataloged" && !term.concept ? "Link it to:" : "Or accept instead:"), term.rivals.slice(0, 4).map((rival) => this.concept(rival, pick))));
  }

  concept(concept, onPick) {
    return element("button.concept", { onclick: () => onPick(concept), title: concept.note ?? "" },
      element("span.label", {}, concept.label), concept.vocabulary && element("span.source", {}, concept.vocabulary), concept.text,
      concept.why && element("span.said", {}, concept.why), element("span.about", {}, concept.about));
  }

  drawFound() {
    const { text, found, none, services } = this.data.search;
    const local = this.purpose === "new" && text.trim() ? [{ label: text.trim(), vocabulary: "local", about: "Add as a local term" }] : [];
    const pick = (choice) => {
      this.part("searching").close();
      this.search = null;
      this.onPick(choice);
    };
    const ask = () => this.act({ do: "ask", text });
    const rows = [
      !found.length && element("p.empty", {}, none),
      ...found.map((choice) => this.concept(choice, pick)),
      this.failed && element("p.caution", {}, this.part("message").textContent),
      services && element("button.ask", { onclick: ask }, `Ask ${services} for “${text.trim()}”`),
      ...local.map((choice) => this.concept(choice, pick)),
    ];
    this.part("found").replaceChildren(...(text.trim() || found.length ? rows.filter(Boolean) : []));
  }
}

export default function ({ data, parentElement, setStateValue }) {
  const root = parentElement.querySelector("#desk");
  root.desk ??= new Desk(parentElement);
  root.desk.receive(data, setStateValue);
}

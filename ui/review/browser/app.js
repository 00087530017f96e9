// The frame around the pages: where the reviewer is, talking to the server, keys, and the time that decisions take.

const NAVIGATION = {
  work: "Review", gallery: "Gallery", terms: "By term", tags: "Tags", captions: "Captions", translation: "Translation", search: "Search",
  second: "Second look", agreement: "Agreement", import: "Import", vocabularies: "Vocabularies", sparql: "SPARQL", export: "Export",
};
const IDLE_AFTER_MS = 20000;
const PIECE_BYTES = 4 << 20;
const PICTURES_KEPT = 400;

class App {
  actions = []; // sent, and not yet confirmed
  waitingKeys = []; // pressed while another place was loading
  pictures = new Map();
  wantedPictures = new Map();
  typed = {};
  trail = [];
  search = null;
  job = {};
  active = 0;
  lastSign = performance.now();
  staleSince = 0; // a view is wanted that was asked for at this time or later
  isLoading = true;

  constructor(root) {
    this.root = root;
    this.part = (id) => root.querySelector(`#${id}`);
    this.place = Object.fromEntries(new URLSearchParams(location.search));
    document.addEventListener("keydown", (event) => this.onKey(event));
    for (const sign of ["keydown", "pointermove", "pointerdown", "wheel"]) {
      document.addEventListener(sign, () => this.noteActivity(), { capture: true, passive: true });
    }
    window.addEventListener("popstate", () => this.go(Object.fromEntries(new URLSearchParams(location.search)), "none"));
    window.addEventListener("beforeunload", (event) => this.actions.length && event.preventDefault());
  }

  // Places

  address(place) {
    const whole = Object.entries({ project: this.place.project, ...place }).filter(([, value]) => value);
    return `?${new URLSearchParams(whole)}`;
  }

  go(place, history = "push") {
    const address = this.address(place);
    const next = Object.fromEntries(new URLSearchParams(address));
    if (next.project !== this.place.project) Object.assign(this, { pictures: new Map(), lastWork: null, hasModel: false, job: {} });
    const movesOn = ["project", "page", "work"].some((part) => next[part] !== this.place[part]);
    if (movesOn && !this.job.running && !this.job.failed) this.part("job").hidden = true;
    Object.assign(this, { place: next, isLoading: true });
    if (history !== "none") window.history[`${history}State`](null, "", address);
    if (!this.actions.length) this.tell({ message: "" });
    this.refresh();
  }

  // Note a detail of the place in the address, so that a reload returns to it.
  remember(details) {
    Object.assign(this.place, details);
    clearTimeout(this.remembering);
    this.remembering = setTimeout(() => window.history.replaceState(null, "", this.address(this.place)), 50);
  }

  // Talking to the server

  refresh() {
    this.staleSince = performance.now();
    this.send();
  }

  send() {
    this.setState("request", {
      place: this.place, reviewer: localStorage.getItem("limner reviewer") ?? "", signOut: this.isLeaving,
      search: this.search, actions: this.actions.map(({ done, ...action }) => action),
      pictures: [...this.wantedPictures.values()].map(({ request }) => request),
      wantsView: this.staleSince !== null, wantsModel: !this.hasModel, sent: performance.now(),
    });
  }

  // Gives a promise of the outcome. A quiet action is no decision, and changes no view.
  act(action, { quiet = false } = {}) {
    const how = quiet ? {} : { seconds: this.takeSeconds(), trail: this.trail.splice(0) };
    const token = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16)).join("-");
    this.failed = false;
    return new Promise((done) => {
      this.actions.push({ ...action, ...how, project: this.place.project ?? "", token, done });
      if (quiet) return this.send();
      this.tell({ message: "Saving…" });
      this.refresh();
    });
  }

  receive(data, setState) {
    this.setState = setState;
    if (data.sent === null) return this.send();
    for (const action of this.actions.filter(({ token }) => data.outcomes[token])) {
      this.actions = this.actions.filter((each) => each !== action);
      if (!this.actions.length || data.outcomes[action.token].failed) this.tell(data.outcomes[action.token]);
      action.done(data.outcomes[action.token]);
    }
    if (data.problem) return this.showProblem(data.problem);
    if (data.model) Object.assign(this, { model: data.model, hasModel: true });
    this.takePictures(data.pictures);
    this.followJob(data.job);
    if (data.view && this.staleSince !== null && data.sent >= this.staleSince) this.show(data);
    if (data.search) finder.draw(data.search);
  }

  show({ page, view, frame }) {
    const hasArrived = this.isLoading || this.page !== PAGES[page];
    if (this.page !== PAGES[page]) this.part("page").replaceChildren();
    Object.assign(this, { page: PAGES[page], view, frame, staleSince: null, isLoading: false });
    if (hasArrived) {
      this.takeSeconds();
      this.trail = [];
      this.page.arrive?.(view);
    }
    this.drawFrame(page);
    this.draw();
    for (const pressed of this.waitingKeys.splice(0)) this.press(pressed);
  }

  showProblem(problem) {
    Object.assign(this, { page: null, staleSince: null, waitingKeys: [] });
    fill(this.part("page"), element("div.sheet", {}, element("p.caution", {}, problem), link({ project: "", page: "vocabularies" }, "Back to the start")));
  }

  tell({ message, failed }) {
    if (this.failed && !failed) return;
    this.failed = failed;
    Object.assign(this.part("message"), { textContent: message, title: message, className: failed ? "failed" : "" });
  }

  followJob(job) {
    const [before, strip] = [this.job, this.part("job")];
    this.job = job;
    clearTimeout(this.poll);
    // Review can begin as soon as there are works, and a work's terms show as soon as it has some.
    const isAwaited = () => !this.frame?.hasWorks || this.view?.analysed === false;
    if (job.running) this.poll = setTimeout(() => (isAwaited() ? this.refresh() : this.send()), 600);
    if (before.running && !job.running) {
      this.hasModel = false;
      this.page?.afterJob?.();
      this.refresh();
    }
    if (job.running || (before.message !== undefined && before.message !== job.message)) {
      strip.hidden = false;
      strip.className = job.failed ? "failed" : "";
      fill(strip, element("span", {}, job.failed && "⚠ ", job.message),
        job.running ? element("progress", job.share ? { value: job.share } : {}) : button("✕", () => (strip.hidden = true), { ariaLabel: "Dismiss" }));
    }
  }

  fetchPicture(request, show) {
    const name = JSON.stringify(request);
    if (this.pictures.has(name)) return show(this.pictures.get(name));
    this.wantedPictures.set(name, { request, shows: [...(this.wantedPictures.get(name)?.shows ?? []), show] });
    clearTimeout(this.asking);
    this.asking = setTimeout(() => this.send());
  }

  takePictures(pictures) {
    for (const [request, address] of pictures) {
      const name = JSON.stringify(request);
      for (const show of this.wantedPictures.get(name)?.shows ?? []) show(address);
      this.wantedPictures.delete(name);
      this.pictures.set(name, address);
      if (this.pictures.size > PICTURES_KEPT) this.pictures.delete(this.pictures.keys().next().value);
    }
    if (pictures.length && this.wantedPictures.size) this.send();
  }

  // Files go in pieces, so that a large one neither blocks the page nor passes Streamlit's limit for a message.
  async upload(files) {
    const total = files.reduce((sum, file) => sum + file.size, 0);
    let sent = 0;
    for (const file of files) {
      for (let offset = 0; offset < Math.max(file.size, 1); offset += PIECE_BYTES) {
        const reader = new FileReader();
        await new Promise((resolve) => ((reader.onloadend = resolve), reader.readAsDataURL(file.slice(offset, offset + PIECE_BYTES))));
        const piece = { name: file.webkitRelativePath || file.name, offset, size: file.size, content: reader.result.replace(/^[^,]*,?/, "") };
        if ((await this.act({ do: "upload", ...piece }, { quiet: true })).failed) return false;
        this.tell({ message: `Uploading: ${percent((sent + offset) / Math.max(total, 1))}` });
      }
      sent += file.size;
    }
    this.tell({ message: "" });
    return true;
  }

  // Keys and time

  onKey(event) {
    const target = event.composedPath()[0];
    const isTyping = this.root.querySelector("dialog[open]") || target.matches?.("select, textarea, input:not([type=checkbox])");
    const pressed = event.key.toLowerCase();
    const isOnButton = pressed === "enter" && target.matches?.("button, a, summary");
    if (isTyping || isOnButton || event.ctrlKey || event.metaKey || event.altKey || !this.part("page").isConnected) return;
    if (this.page?.keys?.()[pressed]) {
      event.preventDefault();
      this.press(pressed);
    }
  }

  press(pressed) {
    if (this.isLoading) this.waitingKeys.push(pressed);
    else this.page.keys?.()[pressed]?.();
  }

  // A pause in which nothing is touched counts only up to a point.
  noteActivity() {
    const now = performance.now();
    this.active += Math.min(now - this.lastSign, IDLE_AFTER_MS);
    this.lastSign = now;
  }

  takeSeconds() {
    this.noteActivity();
    const seconds = Math.round(this.active) / 1000;
    this.active = 0;
    return seconds;
  }

  // Drawing

  draw() {
    const holder = this.part("page");
    if (holder.querySelector("select:focus")) return; // do not close a list that is being read
    const { name, selectionStart } = holder.querySelector("input[name]:focus") ?? {};
    const scrolled = [...holder.querySelectorAll(".scrolls")].map((each) => each.scrollTop);
    fill(holder, this.page.draw(this.view));
    holder.querySelectorAll(".scrolls").forEach((each, i) => (each.scrollTop = this.drawn === this.page.scrollKey?.() ? scrolled[i] : 0));
    this.drawn = this.page.scrollKey?.();
    const input = name && holder.querySelector(`input[name="${name}"]`);
    if (input) input.focus(), input.setSelectionRange(selectionStart, selectionStart);
  }

  drawFrame(current) {
    const { reviewer, isTeam, project, hasWorks, translates } = this.frame;
    const signature = JSON.stringify([current, this.frame, this.model.projects]);
    if (signature === this.framed) return;
    this.framed = signature;
    const pages = Object.entries(NAVIGATION).filter(([page]) => (page === "translation" ? translates : hasWorks) || ["import", "vocabularies"].includes(page));
    fill(this.part("pages"), pages.map(([page, label]) => Object.assign(
      link((page === "work" && this.lastWork) || { page }, label), { ariaCurrent: page === current ? "page" : null })));
    const names = [...new Set([...this.model.projects, project])].map((name) => new Option(name, name, false, name === project));
    fill(this.part("project"), names, !isTeam && new Option("New project…", ""));
    this.part("project").onchange = ({ target }) => {
      if (target.value) this.go({ project: target.value });
      else newProject(), (target.value = project);
    };
    const rename = (name) => (localStorage.setItem("limner reviewer", name), this.go(this.place, "none"));
    const record = hasWorks && button("What is recorded of my work", () => (this.part("dialog").close(), this.go({ page: "activity" })), { type: "button" });
    Object.assign(this.part("reviewer"), {
      textContent: reviewer,
      title: "You are reviewing under this name",
      onclick: () => (isTeam
        ? dialog(reviewer, bar(record, button("Sign out", () => ((this.isLeaving = true), this.send()))))
        : ask("Who is reviewing?", [[reviewer, "Your name"]], "Save", rename, record)),
    });
  }
}

export default function ({ data, parentElement, setStateValue }) {
  const root = parentElement.querySelector("#app");
  app = root.app ??= new App(root);
  app.receive(data, setStateValue);
}

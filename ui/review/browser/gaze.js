// Study mode: a log of where the review page has its words. This script is sent only under `limner review --gaze`.

const WORD = /[\p{L}\p{N}\p{M}]+(?:['’.-][\p{L}\p{N}\p{M}]+)*%?/gu;
const PANES = { heading: "#heading", record: "#record", text: "#text", terms: "#side" };
const STILL_MS = 50; // a layout that is gone sooner was in motion
const STRETCH_MS = 3000;
const STRETCHES_AT_ONCE = 20;

const standingFor = (draw, keys) => function (subject, ...more) {
  return Object.assign(draw.call(this, subject, ...more), { terms: keys(subject) });
};
textColumn.piece = standingFor(textColumn.piece, ([, , keys]) => keys);
termColumn.term = standingFor(termColumn.term, (term) => [term.key]);

function overlap(one, other) {
  const [left, top] = [Math.max(one.left, other.left), Math.max(one.top, other.top)];
  return new DOMRect(left, top, Math.max(Math.min(one.right, other.right) - left, 0), Math.max(Math.min(one.bottom, other.bottom) - top, 0));
}

// Each word of which at least half shows, with its terms and its box.
function* wordsIn(node, clip, terms = [], range = new Range()) {
  if (node.nodeType === Node.TEXT_NODE) {
    for (const { 0: word, index } of node.data.matchAll(WORD)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      for (const whole of range.getClientRects()) {
        const { left, top, width, height } = overlap(whole, clip);
        if (2 * width * height > whole.width * whole.height) yield [word, terms, ...[left, top, width, height].map(Math.round)];
      }
    }
  } else if (node.checkVisibility()) {
    const shown = overlap(node.getBoundingClientRect(), clip);
    if (!shown.width || !shown.height) return;
    const inner = getComputedStyle(node).overflow === "visible" ? clip : shown;
    for (const child of node.childNodes) yield* wordsIn(child, inner, node.terms ?? terms, range);
  }
}

// Where the page is on the screen. A browser tells where its window is, but only the pointer tells exactly where the page
// lies in it, and how far it is zoomed. Until the pointer has moved, the toolbars are taken to be at the top.
const pageOnScreen = {
  shape: () => `${[outerWidth, outerHeight, innerWidth, innerHeight, devicePixelRatio]}`,
  window() {
    return `${[screenX, screenY, this.shape()]}`;
  },

  isMeasured() {
    return this.measured?.shape === this.shape();
  },

  follow(event) {
    if (this.first?.window !== this.window()) this.first = { window: this.window(), event };
    const moved = (from) => Math.hypot(...["X", "Y"].map((axis) => event[from + axis] - this.first.event[from + axis]));
    if (this.isMeasured() || moved("client") < 200) return;
    const unit = Math.round((20 * devicePixelRatio * moved("client")) / moved("screen")) / 20;
    const inset = (axis) => (event[`screen${axis}`] - window[`screen${axis}`]) * unit - event[`client${axis}`] * devicePixelRatio;
    this.measured = { shape: this.shape(), unit, left: inset("X"), top: inset("Y") };
  },

  guessed() {
    const unit = this.measured?.unit ?? Math.round((4 * devicePixelRatio * innerWidth) / outerWidth) / 4;
    const left = (outerWidth * unit - innerWidth * devicePixelRatio) / 2;
    return { unit, left, top: outerHeight * unit - innerHeight * devicePixelRatio - left };
  },

  // In the screen's real pixels, of which the window's place counts `unit` as one.
  corner() {
    const { unit, left, top } = this.isMeasured() ? this.measured : this.guessed();
    return [screenX * unit + left, screenY * unit + top].map(Math.round);
  },
};

class Sitting {
  id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  since = Date.now();
  count = 0;
  layouts = [];
  steps = [];
  told = {}; // each pane's words, as the log last had them

  constructor({ project, reviewer }) {
    Object.assign(this, { project, reviewer });
  }

  note(work, panes) {
    const [at, layout, last] = [Date.now(), [work, ...pageOnScreen.corner(), devicePixelRatio, panes], this.layouts.at(-1)];
    if (JSON.stringify(layout) === this.latest) return;
    Object.assign(this, { latest: JSON.stringify(layout), hasWords: Boolean(work) });
    if (last && at - last[0] < STILL_MS) {
      Object.assign(last, { 1: "", 5: {} });
      if (this.layouts.at(-2)?.[1] === "") this.layouts.pop();
    }
    this.layouts.push([at, ...layout]);
  }

  // Take what is new. A pane that is as it was is not told again.
  cut() {
    if (!this.hasWords && !this.layouts.length && !this.steps.length) return [];
    for (const panes of this.layouts.map((layout) => layout.at(-1))) {
      for (const [name, words] of Object.entries(panes)) {
        if (this.told[name] === JSON.stringify(words)) panes[name] = null;
        this.told[name] = JSON.stringify(words);
      }
    }
    const { id, reviewer, since, project } = this;
    this.since = Date.now();
    const stretch = { sitting: id, number: this.count++, reviewer, since, until: this.since, layouts: this.layouts.splice(0), steps: this.steps.splice(0) };
    return [{ project, stretch }];
  }
}

App = class extends App {
  unsaved = [];

  constructor(root) {
    super(root);
    this.banner = element("div#study-mode", { role: "status" });
    this.banner.style = "padding: 3px 16px; background: #ffd84d; color: #1a1a1a; white-space: nowrap; overflow: hidden; text-overflow: ellipsis";
    root.prepend(this.banner);
    const soon = () => (this.looking ??= requestAnimationFrame(() => setTimeout(() => ((this.looking = null), this.look()))));
    const changes = new MutationObserver(soon);
    for (const part of root.querySelectorAll("#job, #page, dialog")) changes.observe(part, { childList: true, attributes: true, subtree: true });
    for (const sign of ["scroll", "load"]) root.addEventListener(sign, soon, { capture: true, passive: true });
    for (const sign of ["focus", "blur", "visibilitychange"]) window.addEventListener(sign, () => (this.look(), this.save()));
    window.addEventListener("beforeunload", (event) => this.sitting?.steps.length && (event.preventDefault(), this.save()));
    window.addEventListener("resize", soon);
    document.fonts.addEventListener("loadingdone", soon);
    root.addEventListener("pointermove", (event) => pageOnScreen.follow(event), { passive: true });
    setInterval(() => this.lookedIn !== this.circumstances() && soon(), STILL_MS); // no event tells that a window has moved
    setInterval(() => this.save(), STRETCH_MS);
  }

  isInSight = () => !document.hidden && document.hasFocus() && visualViewport.scale === 1 && !this.root.querySelector(":is(select:open)");
  isBehind = () => this.unsaved.length > 5;
  circumstances = () => `${[pageOnScreen.window(), pageOnScreen.isMeasured(), this.isInSight(), this.isBehind()]}`;

  look() {
    this.lookedIn = this.circumstances();
    fill(this.banner, element("strong", {}, "Study mode is on. "),
      this.isBehind() ? "⚠ Its log is not saved yet. Keep this page open."
        : pageOnScreen.isMeasured() ? "The review page logs, under your name, where its words are on the screen and when you decide."
          : "Move the pointer across the page, so that its place on the screen is known.");
    if (!this.frame) return;
    if (["project", "reviewer"].some((name) => this.sitting?.[name] !== this.frame[name])) {
      this.unsaved.push(...(this.sitting?.cut() ?? []));
      this.sitting = this.page === desk ? new Sitting(this.frame) : null;
    }
    if (this.page !== desk || !this.isInSight()) return this.sitting?.note("", {});
    const front = [...this.root.querySelectorAll("dialog[open]")].at(-1);
    const panes = front ? [["dialog", front]] : Object.entries(PANES).map(([name, selector]) => [name, this.root.querySelector(selector)]);
    const clip = (pane) => (front ? this.root : pane.parentNode).getBoundingClientRect();
    this.sitting.note(this.view.key, Object.fromEntries(panes.map(([name, pane]) => [name, [...wordsIn(pane, clip(pane))]])));
  }

  act(action, how) {
    const [at, outcome] = [Date.now(), super.act(action, how)];
    if (this.page === desk && !how?.quiet) {
      if (this.sitting?.reviewer !== this.frame.reviewer) this.look();
      this.sitting.steps.push([at, this.actions.at(-1).token]);
    }
    return outcome;
  }

  // The log travels only when nothing else waits for the server.
  isIdle() {
    return !this.actions.length && this.staleSince === null && !this.search;
  }

  save() {
    if (!this.isIdle()) return;
    this.unsaved.push(...(this.sitting?.cut() ?? []));
    if (this.unsaved.length) this.send();
  }

  receive(data, setState) {
    const isKept = ({ stretch }) => data.gaze.some(([sitting, number]) => sitting === stretch.sitting && number === stretch.number);
    this.unsaved = this.unsaved.filter((each) => !isKept(each));
    super.receive(data, (name, request) => setState(name, { ...request, gaze: this.isIdle() ? this.unsaved.slice(0, STRETCHES_AT_ONCE) : [] }));
  }
};

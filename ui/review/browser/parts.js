// Small parts that the pages share. Text from files and vocabularies enters the page only as text nodes.

const TINTS = ["#2e86de", "#9b59d0", "#e08a1e", "#17a2a2", "#d6567f", "#7a9a1c", "#c9a400", "#8a8a8a"];
const PAGES = {};
let app;

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);
const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share) => `${Math.round(share * 100)}%`;

// The tag may have an id and classes, as in "div#terms.wide".
function element(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name.split("#")[0]);
  if (name.includes("#")) node.id = name.split("#")[1];
  node.classList.add(...classes.filter(Boolean));
  node.append(...present(children));
  return Object.assign(node, properties);
}

const fill = (node, ...children) => node.replaceChildren(...present(children));
const key = (name) => element("kbd", {}, name);
const about = (...text) => element("p.about", {}, text);
const bar = (...children) => element("div.bar", {}, children);
const spacer = () => element("span.spacer");

function button(label, onclick, { kind = "", ...properties } = {}) {
  return element(`button.${kind}`, { onclick: (event) => (event.stopPropagation(), onclick()), ...properties }, label);
}

// A link that can also be copied, or opened in another tab.
function link(place, ...children) {
  const onclick = (event) => event.ctrlKey || event.metaKey || (event.preventDefault(), app.go(place));
  return element("a", { href: app.address(place), onclick }, children);
}

function select(label, options, value, onPick) {
  const onchange = ({ target }) => (target.blur(), onPick(target.value));
  const choices = options.map(([name, text]) => new Option(text, name, false, String(name) === String(value ?? "")));
  return element("select", { ariaLabel: label, title: label, onchange }, choices);
}

// A field keeps what was typed in it, and the focus, when its page is drawn again.
function field(name, label, properties = {}, tag = "input") {
  const oninput = ({ target }) => (app.typed[name] = target.value);
  return element(tag, { name, ariaLabel: label, placeholder: label, value: app.typed[name] ?? "", oninput, ...properties });
}

function checkbox(label, checked, onChange) {
  return element("label", {}, element("input", { type: "checkbox", checked, onchange: (e) => onChange(e.target.checked) }), " ", label);
}

function table(headers, rows) {
  const row = (cells, tag) => element("tr", {}, cells.map((cell) => element(tag, {}, cell)));
  return element("table", {}, element("thead", {}, row(headers, "th")), element("tbody", {}, rows.map((cells) => row(cells, "td"))));
}

const category = (name) => app.model.categories.find((each) => each.name === name);
const role = (name) => app.model.roles.find((each) => each.name === name);
const roleOptions = () => app.model.roles.map(({ name, label }) => [name, label]);

function tint(node, name) {
  node.style.setProperty("--tint", TINTS[app.model.categories.indexOf(category(name))] ?? "");
  return node;
}

const badge = (name) => (category(name) ? tint(element("span.category", {}, category(name).label), name) : name);

// A picture on the web is shown from there. Any other is asked of the server, once.
function picture(reference, size, alt) {
  const placeholder = element("div.placeholder", {},
    element("strong", {}, reference ? "This picture can’t be shown" : "No picture"), size > 500 && reference?.source);
  if (!reference) return placeholder;
  const image = element("img", { alt, referrerPolicy: "no-referrer", onerror: () => image.replaceWith(placeholder) });
  const frame = element("div.frame", {}, image);
  const show = (address) => (address ? (image.src = address) : image.replaceWith(placeholder));
  if (reference.url) show(reference.url);
  else app.fetchPicture([reference.work, reference.source, size], show);
  return frame;
}

function quoted(sentence, words) {
  const at = words ? sentence.indexOf(words) : -1;
  return at < 0 ? sentence : [sentence.slice(0, at), element("mark.chosen", {}, words), sentence.slice(at + words.length)];
}

function verdicts(label, status, onDecide) {
  const one = (name, sign, pressed) => button(sign, () => onDecide(name), { kind: name, ariaLabel: `${name} ${label}`, title: name, ariaPressed: pressed });
  return [one("accept", "✓", ["accepted", "cataloged"].includes(status)), one("reject", "✕", status === "rejected")];
}

function dialog(heading, ...content) {
  const box = app.part("dialog");
  fill(box, bar(element("h2", {}, heading), button("✕", () => box.close(), { ariaLabel: "Close" })), content);
  box.className = "";
  box.showModal();
  box.querySelector("input:not([type=checkbox]), textarea, .primary")?.focus();
  return box;
}

// Ask for some fields, each [name, label, tag], and hand over their values.
function ask(heading, fields, verb, onAnswer, ...more) {
  const inputs = fields.map(([value, label, tag = "input"]) => element(`${tag}.wide`, { value, ariaLabel: label, placeholder: label }));
  const onsubmit = (event) => {
    event.preventDefault();
    app.part("dialog").close();
    onAnswer(...inputs.map((input) => input.value));
  };
  dialog(heading, element("form", { onsubmit }, inputs, more, bar(element("button.primary", {}, verb))));
}

// One or two categories: a third pushes out the first, and Other stands alone.
function withCategory(chosen, name) {
  const others = chosen.filter((each) => each !== name && ![each, name].includes("Other"));
  return chosen.includes(name) ? others : [...others.slice(-1), name];
}

function categoryChoices(chosen, onChange, withKeys) {
  return element("div.choices", {}, app.model.categories.map(({ name, question, guidance, examples }, i) =>
    element("label", { title: examples.join("\n") },
      element("input", { type: "checkbox", checked: chosen.includes(name), onchange: () => onChange(withCategory(chosen, name)) }),
      element("span", {}, withKeys && [key(i + 1), " "], badge(name), " ", question),
      element("span.about", {}, guidance))));
}

function categorize(text, current, onSave) {
  const holder = element("div");
  const show = (chosen) => fill(holder, categoryChoices(chosen, show),
    bar(button("Save", () => (app.part("dialog").close(), onSave(chosen)), { kind: "primary", disabled: !chosen.length })));
  show(current);
  dialog("Choose one or two categories", element("blockquote", {}, text), holder);
}

// Building the page. Strings only ever become text nodes, so a post cannot become markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(child => child));
  return node;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const byId = id => document.getElementById(id);
const whole = number => number.toLocaleString("en");
const plural = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
const tag = (text, kind = "") => html("span", {class: `tag ${kind}`}, text);

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

// Shows the items that pass a form's search a page at a time, and returns the way to search again.
function pagedList({form, body, more, items, pageSize, passes, draw}) {
  let matching = [];
  function showPage() {
    body.append(...matching.slice(body.children.length, body.children.length + pageSize).map(draw));
    more.hidden = body.children.length === matching.length;
  }
  function search() {
    const words = form.elements.words.value.toLowerCase().split(/\s+/);
    matching = items.filter(item => passes(item, form.elements) && words.every(word => item.haystack.includes(word)));
    form.querySelector("output").textContent = `${whole(matching.length)} of ${whole(items.length)}`;
    body.replaceChildren();
    showPage();
  }
  form.addEventListener("input", search);
  form.addEventListener("submit", event => event.preventDefault());
  more.addEventListener("click", showPage);
  search();
  return search;
}

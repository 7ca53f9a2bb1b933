// The cases: their filters, their text, and the keys by which they are judged.

const EVIDENCE = 4, LONG_POST = 400;
const ANSWERS = {y: "yes", n: "no", u: "unsure"};
const FIELDS = {t: "correct_term", d: "correct_substance", c: "note"};

const termOf = pair => pair.correct_term ?? (pair.uncoded ? "uncoded" : pair.term);
const substancesOf = pair => (pair.correct_substance ?? pair.substance).split("|").filter(Boolean);
const isOpen = pair => pair.verdict !== "yes" && pair.verdict !== "no";
const factName = ([key, value]) =>
  value === "yes" ? key : key === "sex" ? value : key === "patient" ? (value === "self" ? "own reaction" : "someone else") : key;

function prepare(post) {
  post.text = post.runs.filter((_, i) => i % 2).join("");
  post.pairs.forEach(pair => pair.post = post);
  post.isLead = post.pairs.every(pair => pair.lead && pair.verdict !== "yes");
  post.serious = !post.isLead && post.pairs.some(pair => pair.serious);
  post.factNames = Object.entries(post.facts).map(factName);
  post.haystack = [post.text, post.id, post.day, post.source, ...post.pairs.flatMap(pair => [pair.substance, termOf(pair)])]
    .join(" ").toLowerCase();
  return post;
}

// A long post shows only its evidence until it is opened.
function drawText(post) {
  const isCut = post.text.length > LONG_POST && [true, false].every(wanted =>
    post.runs.some((kind, i) => i % 2 === 0 && kind >= EVIDENCE === wanted));
  const text = html("p", {dir: "auto", class: isCut ? "text cut" : "text"});
  for (let i = 0; i < post.runs.length; i += 2) {
    const kind = post.runs[i] % EVIDENCE, isEvidence = post.runs[i] >= EVIDENCE, words = post.runs[i + 1];
    if (isCut && !isEvidence && !(post.runs[i - 2] < EVIDENCE)) text.append(html("span", {class: "gap"}));
    text.append(html(kind ? "mark" : "span", {class: `${["", "drug", "reaction"][kind]} ${isEvidence ? "" : "rest"}`}, words));
  }
  const toggle = ({target}) => target.textContent = text.classList.toggle("cut") ? "Show the whole post" : "Show only the evidence";
  return [text, isCut && html("button", {class: "link whole", type: "button", click: toggle}, "Show the whole post")];
}

function drawPair(pair) {
  const row = html("div", {class: "pair", tabindex: -1}), name = html("span", {class: "name"});
  const buttons = Object.values(ANSWERS).map(answer =>
    html("button", {class: answer, type: "button", tabindex: -1, click: () => give("verdict", answer)}, answer));
  const input = (part, label, list) => html("input", {
    name: part, placeholder: label, "aria-label": label, value: pair[part] ?? "", ...list && {list},
    change: ({target}) => give(part, target.value)});
  const fields = html("div", {class: "fields"},
    input("correct_substance", "Right substance", "substances"), input("correct_term", "Right term", "terms"), input("note", "Note"));
  function show() {
    name.replaceChildren(
      html("strong", {}, `${substancesOf(pair).join(" + ") || "no drug found"} → ${termOf(pair)}`),
      html("small", {}, [pair.score >= 0 && `score ${pair.score.toFixed(2)}`, pair.indication && `taken for ${pair.indication}`,
        (pair.correct_term || pair.correct_substance) && `found as ${pair.substance} → ${pair.uncoded ? "uncoded" : pair.term}`,
        pair.verdict && !Object.values(ANSWERS).includes(pair.verdict) && `verdict: ${pair.verdict}`,
        pair.reviewer && !pair.given && `${pair.reviewer}, ${pair.reviewed_at?.slice(0, 10)}`].filter(Boolean).join(" · ")),
      ...[pair.serious && tag("serious", "serious"), pair.lead && tag("unsure lead", "lead")].filter(Boolean));
    buttons.forEach(button => button.setAttribute("aria-pressed", button.textContent === pair.verdict));
  }
  function give(part, value) {
    judge(pair, part, value);
    show();
  }
  fields.hidden = !Object.values(FIELDS).some(part => pair[part]);
  show();
  row.give = give;
  return fill(row, {}, [name, html("span", {class: "answers"}, buttons,
    html("button", {type: "button", tabindex: -1, click: () => fields.hidden = !fields.hidden}, "correct…")), fields]);
}

function drawCase(post) {
  const about = [post.day ? `posted ${post.day}` : "no date", post.seen && `first seen ${post.seen.slice(0, 16).replace("T", " ")} UTC`,
    post.source, post.id && `id ${post.id}`, post.copies > 1 && `${whole(post.copies)} copies`];
  const facts = Object.entries(post.facts).map(fact =>
    tag(factName(fact) === fact[0] && fact[1] !== "yes" ? fact.join(": ") : factName(fact)));
  return html("li", {class: post.serious ? "serious" : post.isLead ? "lead" : ""},
    html("small", {}, post.isNew && tag("new", "new"), about.filter(Boolean).join(" · ")), drawText(post),
    facts.length > 0 && html("div", {}, facts), post.pairs.map(drawPair));
}

function move(from, step) {
  const rows = () => [...document.querySelectorAll(".pair")], place = rows().indexOf(from) + step;
  if (place === rows().length) byId("more-cases").click();
  const next = rows()[from ? place : 0];
  next?.focus({preventScroll: true});
  next?.closest("li").scrollIntoView({block: "nearest"});
}

function onKey(event) {
  const row = event.target.closest(".pair"), key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, select")) {
    if (row && (key === "enter" || key === "escape")) row.focus();
    return;
  }
  if (key === "j" || key === "k") move(row, key === "j" ? 1 : -1);
  else if (key === "s") saveVerdicts();
  else if (row && key === "o") row.closest("li").querySelector(".whole")?.click();
  else if (row && key in ANSWERS) {
    row.give("verdict", ANSWERS[key]);
    move(row, 1);
  } else if (row && key in FIELDS) {
    row.querySelector(".fields").hidden = false;
    row.querySelector(`[name=${FIELDS[key]}]`).focus();
  } else return;
  event.preventDefault();
}

// The filters of a pair must all hold for one and the same pair.
function passes(post, wants) {
  const {product, term, seriousness, fact, verdict, since, until, dated, show} = wants;
  const day = (dated.value === "seen" ? post.seen?.slice(0, 10) : post.day) ?? "";
  return (show.value !== "new" || post.isNew) && (!fact.value || post.factNames.includes(fact.value)) &&
    day >= since.value && (!until.value || (day && day <= until.value)) &&
    post.pairs.some(pair => (show.value !== "open" || isOpen(pair)) &&
      (!product.value || substancesOf(pair).includes(product.value)) && (!term.value || termOf(pair) === term.value) &&
      (!verdict.value || (pair.verdict ?? "none") === verdict.value) &&
      (!seriousness.value || seriousness.value === (pair.lead ? "lead" : pair.serious ? "serious" : "other")));
}

// Returns the way to show the cases of one substance and term.
function drawCases(data) {
  if (!data.hasPosts) {
    byId("cases").replaceChildren(html("h2", {}, "Cases"), html("p", {class: "hint"}, "Only counts are stored, so there are no posts to read."));
    return () => {};
  }
  const posts = data.cases.map(prepare), pairs = posts.flatMap(post => post.pairs), form = byId("case-form"), wants = form.elements;
  const offer = (list, values) => [...new Set(values)].sort().forEach(value => list.append(new Option(value, value)));
  offer(wants.product, pairs.flatMap(substancesOf));
  offer(wants.term, pairs.map(termOf));
  offer(wants.fact, posts.flatMap(post => post.factNames));
  offer(byId("substances"), pairs.flatMap(substancesOf));
  offer(byId("terms"), data.terms);
  wants.show.value = posts.some(post => post.isNew) ? "new" : pairs.some(isOpen) ? "open" : "all";
  wants.dated.value = posts.some(post => post.seen) ? "seen" : "posted";
  byId("last-review").textContent = data.lastReview && `The last review reached what came in on ${data.lastReview.slice(0, 10)}.`;
  byId("omitted").hidden = !data.omitted;
  byId("omitted").textContent = data.omitted;
  const search = pagedList({form, body: byId("case-rows"), more: byId("more-cases"), items: posts, pageSize: 20, draw: drawCase, passes});
  document.addEventListener("keydown", onKey);
  offerSaving();
  return (substance, term) => {
    form.reset();
    wants.show.value = "all";
    for (const [list, value] of [[wants.product, substance], [wants.term, data.isGrouped ? "" : term]]) {
      const same = [...list.options].find(option => option.value.toLowerCase() === value.toLowerCase());
      (same ?? list.appendChild(new Option(value, value))).selected = true;
    }
    search();
    byId("cases").scrollIntoView();
  };
}

// The report's sections. adrreport writes the data as arrays, to keep a large page small.

const data = JSON.parse(byId("data").textContent);

const cases = data.cases.map(([id, day, copies, runs, ...rows]) => {
  const pairs = rows.map(([substance, term, serious, score, verdict]) => ({substance, term, serious, score, verdict}));
  const text = runs.filter((_, i) => i % 2).join("");
  const haystack = [text, id, day, ...pairs.flatMap(pair => [pair.substance, pair.term])].join(" ").toLowerCase();
  return {id, day, copies, runs, pairs, haystack, serious: pairs.some(pair => pair.serious)};
});

const signals = data.signals.map(
  ([substance, term, posts, expected, ic, low, high, prr, ror, isSignal, known, fresh, compared, serious]) =>
    ({substance, term, posts, expected, ic, low, high, prr, ror, isSignal, known, fresh, compared, serious,
      haystack: `${substance} ${term}`.toLowerCase()}));

const days = [...new Set(cases.map(item => item.day))].filter(day => !Number.isNaN(Date.parse(day))).sort();

function drawTotals() {
  const totals = {
    "Cases": cases.length,
    "Serious": cases.filter(item => item.serious).length,
    "Signals": signals.filter(signal => signal.isSignal).length,
    [`New pairs, latest ${data.recent}`]: signals.filter(signal => signal.fresh).length,
    "Latest post": days.at(-1) ?? "–",
  };
  for (const [name, value] of Object.entries(totals))
    byId("totals").append(html("div", {}, html("dt", {}, name), html("dd", {}, whole(value))));
}

function drawTimeline() {
  if (!days.length) return byId("timeline").append(html("p", {class: "hint"}, "No case has a date."));
  const DAY = 864e5, first = Date.parse(days[0]), last = Date.parse(days.at(-1)), span = (last - first) / DAY;
  const [unit, size] = span <= 120 ? ["day", 10] : span <= 4000 ? ["month", 7] : ["year", 4];
  const bins = new Map();
  for (let time = first; time <= last; time += DAY) {
    const name = new Date(time).toISOString().slice(0, size);
    bins.set(name, {name, all: 0, serious: 0});
  }
  const undated = {all: 0, serious: 0};
  for (const item of cases) {
    const bin = bins.get(item.day.slice(0, size)) ?? undated;
    bin.all++;
    bin.serious += item.serious;
  }
  const caption = `By ${unit}; serious ones in red${undated.all ? `; ${whole(undated.all)} have no date` : ""}`;
  byId("timeline").append(barChart([...bins.values()], caption));
}

function drawStages() {
  const sum = (rows, count) => rows.reduce((total, row) => total + count(row), 0);
  const stages = [...groupBy(data.counts, row => row.program)];
  if (!stages.length) return byId("stages").append(html("p", {class: "hint"}, "No counts were given."));
  const read = sum(stages[0][1], row => row.read);
  const line = (name, count, note) => html("div", {class: "stage"}, name,
    html("div", {style: `width: ${100 * count / Math.max(1, read)}%`}), html("span", {class: "number"}, whole(count)), html("small", {}, note));
  byId("stages").append(line("items read", read, ""), ...stages.map(([program, rows]) => {
    const drops = [...groupBy(rows.flatMap(row => Object.entries(row.dropped ?? {})), ([reason]) => reason)]
      .map(([reason, counts]) => `${reason.replaceAll("_", " ")} ${whole(sum(counts, ([, count]) => count))}`);
    return line(program, sum(rows, row => row.written), drops.length ? `dropped: ${drops.join(", ")}` : "");
  }));
}

function drawHeatMap(choose) {
  const commonest = (key, count) => [...groupBy(signals, signal => signal[key])]
    .map(([name, rows]) => [name, rows.reduce((total, row) => total + row.posts, 0), rows])
    .sort((a, b) => b[1] - a[1]).slice(0, count);
  const terms = commonest("term", 22).map(([name]) => name);
  const row = ([substance, , rows]) => {
    const posts = new Map(rows.map(signal => [signal.term, signal.posts])), most = Math.max(...posts.values());
    return html("tr", {}, html("th", {}, substance), terms.map(term => {
      const share = (posts.get(term) ?? 0) / most;
      return html("td", {}, share > 0 && html("button", {
        title: `${substance}: ${term}`, click: () => choose(substance, term),
        style: `background: rgb(31 99 148 / ${0.06 + 0.94 * share}); ${share > 0.55 ? "color: white" : ""}`,
      }, whole(posts.get(term))));
    }));
  };
  byId("heat").append(html("table", {},
    html("thead", {}, html("tr", {}, html("td", {}), terms.map(term => html("th", {}, html("span", {}, term))))),
    html("tbody", {}, commonest("substance", 18).map(row))));
}

function drawSignals(choose) {
  const number = (value, digits) => html("td", {class: "number"}, value === null ? "–" : value.toFixed(digits));
  byId("recent").textContent = data.recent;
  byId("comparator").hidden = !signals.length || signals.some(signal => signal.compared);
  byId("scale").append(intervalScale());
  byId("signal-form").elements.signal.checked = signals.some(signal => signal.isSignal);
  pagedList({
    form: byId("signal-form"), body: byId("signal-rows"), more: byId("more-signals"), items: signals, pageSize: 20,
    passes: (row, wants) => (row.isSignal || !wants.signal.checked) && !(row.known && wants.unknown.checked) &&
      (row.fresh || !wants.fresh.checked) && (row.serious || !wants.serious.checked),
    draw: row => html("tr", {}, html("td", {}, row.substance),
      html("td", {}, html("button", {class: "link", click: () => choose(row.substance, row.term)}, row.term)),
      number(row.posts, 0), number(row.expected, 1), number(row.prr, 1), number(row.ror, 1), number(row.low, 2),
      html("td", {}, intervalPlot(row)),
      html("td", {}, [row.serious && tag("serious", "serious"), row.fresh && tag("new", "new"), row.known && tag("known")].filter(Boolean))),
  });
}

function drawCurves() {
  const seriesOf = (rows, pointOf) =>
    [...groupBy(rows, row => `${row.run ?? ""} ${row.level}`.trim())].map(([name, group]) => [name, group.map(pointOf)]);
  const sweeps = data.curves.filter(row => "threshold" in row && row.recall > 0);
  const sizes = data.curves.filter(row => "size" in row && !("threshold" in row)).sort((a, b) => a.size - b.size);
  const holder = byId("curves").querySelector(".columns");
  if (sweeps.length)
    holder.append(lineChart("Precision against recall, at each threshold", "recall",
      seriesOf(sweeps, row => ({x: row.recall, y: row.precision, note: `threshold ${row.threshold}: F1 ${row.f1}`})), 1));
  if (sizes.length)
    holder.append(lineChart("F1 against the size of the training set", "training posts",
      seriesOf(sizes, row => ({x: row.size, y: row.f1, low: row.f1_low, high: row.f1_high, note: `${row.size}: F1 ${row.f1}`})), sizes.at(-1).size));
  byId("curves").hidden = !holder.children.length;
}

function drawCase(item) {
  const text = html("p", {dir: "auto"});
  for (let i = 0; i < item.runs.length; i += 2)
    text.append(item.runs[i] ? html("mark", {class: item.runs[i] === 1 ? "drug" : "reaction"}, item.runs[i + 1]) : item.runs[i + 1]);
  const facts = [item.day || "no date", item.id && `id ${item.id}`, item.copies > 1 && `${whole(item.copies)} copies`];
  return html("li", {class: item.serious ? "serious" : ""}, html("small", {}, facts.filter(Boolean).join(" · ")), text,
    item.pairs.map(pair => tag(
      `${pair.substance.replaceAll("|", " + ")} → ${pair.term || "uncoded"} · ${pair.score?.toFixed(2)}${pair.verdict && ` · verdict: ${pair.verdict}`}`,
      pair.serious ? "serious" : "")));
}

// Returns the way to show the cases of one pair.
function drawCases() {
  let chosen = null;
  const isChosen = pair => pair.term.toLowerCase() === chosen.term.toLowerCase() && pair.substance.split("|").includes(chosen.substance);
  if (cases.length && cases.every(item => !item.runs.length)) {
    byId("cases").replaceChildren(html("h2", {}, "Cases"), html("p", {class: "hint"}, "Only counts are stored, so there are no posts to read."));
    return () => {};
  }
  const search = pagedList({
    form: byId("case-form"), body: byId("case-rows"), more: byId("more-cases"), items: cases, pageSize: 50, draw: drawCase,
    passes: (item, wants) => (item.serious || !wants.serious.checked) && (!chosen || item.pairs.some(isChosen)) &&
      (!wants.open.checked || item.pairs.some(pair => !pair.verdict)),
  });
  function choose(substance, term) {
    chosen = substance ? {substance, term} : null;
    byId("chosen").hidden = !chosen;
    byId("chosen").textContent = `${substance} → ${term} ✕`;
    search();
    byId("cases").scrollIntoView();
  }
  byId("chosen").addEventListener("click", () => choose());
  return choose;
}

document.title = byId("title").textContent = data.title;
const showPair = drawCases();
drawTotals();
drawTimeline();
drawStages();
drawHeatMap(showPair);
drawSignals(showPair);
drawCurves();

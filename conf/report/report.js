// The report's figures and signals.

const data = JSON.parse(byId("data").textContent);
const SERIOUS = 0, LEAD = 1;

// These cover every case, even where the page has room for only some.
const totals = data.totals.map(([day, urgency, isOpen, stands, posts]) => ({day, urgency, isOpen, stands, posts}));
const sum = (rows, count) => rows.reduce((total, row) => total + count(row), 0);
const postsWith = test => sum(totals.filter(test), row => row.posts);

const signals = data.signals.map(
  ([substance, term, posts, expected, ic, low, high, prr, ror, isSignal, known, fresh, compared, serious, product]) =>
    ({substance, term, posts, expected, ic, low, high, prr, ror, isSignal, known, fresh, compared, serious,
      isOurs: product || !data.products.length,
      haystack: `${substance} ${term}`.toLowerCase()}));

const days = [...new Set(totals.filter(row => row.stands).map(row => row.day))].filter(day => !Number.isNaN(Date.parse(day))).sort();

function drawTotals() {
  const figures = {
    "Cases": postsWith(row => row.stands),
    "Serious": postsWith(row => row.stands && row.urgency === SERIOUS),
    "Unsure leads": postsWith(row => row.isOpen && row.urgency === LEAD),
    "Await a verdict": postsWith(row => row.isOpen),
    "Signals": data.signalCount,
    [`New pairs, latest ${data.recent}`]: data.freshCount,
    "Latest post": days.at(-1) ?? "–",
  };
  for (const [name, value] of Object.entries(figures))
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
  for (const row of totals.filter(row => row.stands)) {
    const bin = bins.get(row.day.slice(0, size)) ?? undated;
    bin.all += row.posts;
    bin.serious += row.urgency === SERIOUS ? row.posts : 0;
  }
  const caption = `By ${unit}; serious ones in red${undated.all ? `; ${whole(undated.all)} have no date` : ""}`;
  byId("timeline").append(barChart([...bins.values()], caption));
}

function drawStages() {
  const stages = [...groupBy(data.counts, row => row.program)];
  if (!stages.length) return byId("stages").append(html("p", {class: "hint"}, "No counts were given."));
  const countOf = (rows, name) => rows.find(row => row.name === name)?.count ?? 0;
  const read = countOf(stages[0][1], "read");
  const line = (name, count, note) => html("div", {class: "stage"}, name,
    html("div", {style: `width: ${100 * count / Math.max(1, read)}%`}), html("span", {class: "number"}, whole(count)), html("small", {}, note));
  byId("stages").append(line("items read", read, ""), ...stages.map(([program, rows]) => {
    const drops = rows.filter(row => row.name !== "read" && row.name !== "written" && row.count)
      .map(row => `${row.name.replaceAll("_", " ")} ${whole(row.count)}`);
    return line(program, countOf(rows, "written"), drops.length ? `dropped: ${drops.join(", ")}` : "");
  }));
}

function drawHeatMap(choose) {
  const commonest = (key, count) => [...groupBy(signals.filter(signal => signal.isOurs), signal => signal[key])]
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
  byId("signal-form").elements.signal.checked = signals.some(signal => signal.isSignal && signal.isOurs);
  byId("ours").hidden = !data.products.length;
  byId("counted").textContent = data.unreviewed ? "The counts ignore verdicts." : "The counts follow the verdicts that have been taken in.";
  byId("signals-omitted").hidden = signals.length === data.pairCount;
  byId("signals-omitted").textContent = `The page has the strongest and the commonest ${whole(signals.length)} of ${whole(data.pairCount)} pairs. ` +
    "adrsignal prints them all, and adrbatch keeps them in signals.csv.";
  pagedList({
    form: byId("signal-form"), body: byId("signal-rows"), more: byId("more-signals"), items: signals, pageSize: 20,
    passes: (row, wants) => (row.isSignal || !wants.signal.checked) && !(row.known && wants.unknown.checked) &&
      (row.isOurs || !wants.ours.checked) && (row.fresh || !wants.fresh.checked) && (row.serious || !wants.serious.checked),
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

document.title = byId("title").textContent = data.title;
byId("products").textContent = data.products.length ? `Cases of ${data.products.join(", ")}.` : "";
const showPair = drawCases(data);
drawTotals();
drawTimeline();
drawStages();
drawHeatMap(showPair);
drawSignals(showPair);
drawCurves();

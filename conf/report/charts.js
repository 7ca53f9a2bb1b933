// The charts, as SVG.

const WIDTH = 540, HEIGHT = 230, LEFT = 44, BOTTOM = 36, TOP = 8;
const COLOURS = ["#2b7bba", "#d9730d", "#2e9460", "#b8488f", "#7a6ad0", "#8a8f33"];

// Round numbers from 0 to at least TOP.
function ticksTo(top, least = 0) {
  const magnitude = 10 ** Math.floor(Math.log10(top / 5));
  const step = Math.max(least, [1, 2, 5, 10].find(factor => factor * magnitude * 5 >= top) * magnitude);
  return Array.from({length: Math.ceil(top / step - 1e-9) + 1}, (_, i) => +(i * step).toPrecision(6));
}

function frame(label, yTicks) {
  const y = value => HEIGHT - BOTTOM - value / yTicks.at(-1) * (HEIGHT - BOTTOM - TOP);
  const chart = svg("svg", {viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label},
    yTicks.flatMap(tick => [
      svg("line", {class: "grid", x1: LEFT, x2: WIDTH, y1: y(tick), y2: y(tick)}),
      svg("text", {x: LEFT - 6, y: y(tick) + 4, "text-anchor": "end"}, whole(tick))]));
  const below = (x, text, line = 0) =>
    chart.append(svg("text", {x, y: HEIGHT - BOTTOM + 15 * (line + 1), "text-anchor": "middle"}, text));
  return {chart, y, below};
}

// BINS are {name, all, serious}.
function barChart(bins, caption) {
  const {chart, y, below} = frame(caption, ticksTo(Math.max(1, ...bins.map(bin => bin.all)), 1));
  const step = Math.min(60, (WIDTH - LEFT) / bins.length), labelled = Math.ceil(90 / step);
  bins.forEach((bin, i) => {
    const bar = (kind, count) => svg("rect",
      {class: kind, x: LEFT + (i + 0.08) * step, width: 0.84 * step, y: y(count), height: y(0) - y(count)});
    chart.append(svg("g", {}, svg("title", {}, `${bin.name}: ${bin.all} cases, ${bin.serious} serious`),
      bar("bar", bin.all), bar("serious", bin.serious)));
    if (i % labelled === 0) below(LEFT + (i + 0.5) * step, bin.name);
  });
  below((LEFT + WIDTH) / 2, caption, 1);
  return chart;
}

// SERIES maps each name to its points: {x, y, low, high, note}.
function lineChart(title, xName, series, xTop) {
  const {chart, y, below} = frame(title, ticksTo(1));
  const xTicks = ticksTo(xTop), x = value => LEFT + value / xTicks.at(-1) * (WIDTH - LEFT - 12);
  const legend = html("p", {class: "hint"});
  xTicks.forEach(tick => below(x(tick), whole(tick)));
  below((LEFT + WIDTH) / 2, xName, 1);
  [...series].forEach(([name, points], i) => {
    const colour = COLOURS[i % COLOURS.length];
    chart.append(svg("polyline",
      {fill: "none", stroke: colour, "stroke-width": 2, points: points.map(p => `${x(p.x)},${y(p.y)}`).join(" ")}));
    for (const p of points) {
      if (p.low !== undefined)
        chart.append(svg("line", {stroke: colour, x1: x(p.x), x2: x(p.x), y1: y(Math.max(0, p.low)), y2: y(Math.min(1, p.high))}));
      chart.append(svg("circle", {fill: colour, r: 3, cx: x(p.x), cy: y(p.y)}, svg("title", {}, p.note)));
    }
    legend.append(html("span", {style: `color: ${colour}`}, "● "), `${name}  `);
  });
  return html("figure", {}, html("p", {class: "hint"}, title), chart, legend);
}

const IC_LOW = -3, IC_HIGH = 7, IC_WIDTH = 220;
const icPlace = ic => (Math.max(IC_LOW, Math.min(ic, IC_HIGH)) - IC_LOW) / (IC_HIGH - IC_LOW) * IC_WIDTH;

function intervalScale() {
  return svg("svg", {width: IC_WIDTH, height: 16},
    [-2, 0, 2, 4, 6].map(ic => svg("text", {x: icPlace(ic), y: 12, "text-anchor": "middle"}, ic ? `${ic}` : "IC 0")));
}

function intervalPlot({ic, low, high, isSignal}) {
  const label = `IC ${ic.toFixed(2)}, from ${low.toFixed(2)} to ${high.toFixed(2)}`;
  return svg("svg", {width: IC_WIDTH, height: 20, role: "img", "aria-label": label}, svg("title", {}, label),
    svg("line", {class: "grid", x1: icPlace(0), x2: icPlace(0), y1: -6, y2: 26}),
    svg("g", {class: isSignal ? "interval above" : "interval"},
      svg("line", {x1: icPlace(low), x2: icPlace(high), y1: 10, y2: 10}), svg("circle", {cx: icPlace(ic), cy: 10, r: 3})));
}

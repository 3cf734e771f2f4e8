// Draws one slice of a sweep: a figure against two dimensions, with the others held. Labels are only ever set as text.
const data = JSON.parse(document.getElementById("data").textContent);
const dimensions = data.dimensions.map((name, column) => {
  const labels = [...new Set(data.rows.map((row) => row[column]))];
  return { name, column, labels, held: labels[0], numbers: numbersOf(labels) };
});
const figures = data.fields
  .map((field, index) => ({ field, name: data.headings[index], column: dimensions.length + index }))
  .filter((figure) => !figure.field.startsWith("confidence"));
const [longest, secondLongest] = d3.sort(dimensions, (dimension) => !dimension.numbers, (dimension) => -dimension.labels.length);
const chosen = { figure: figures[0], across: longest, down: secondLongest };
const HEIGHT = 280;
const HUES = ["messages", "waiting", "collective", "vermilion", "purple", "other"];

/** The labels' numbers, if they all have one, with the same unit. */
function numbersOf(labels) {
  const parts = labels.map((label) => /^([\d.]+(?:e[+-]?\d+)?)\s*([a-z%/µ]*)$/i.exec(label));
  const numeric = parts.every((part) => part && isFinite(+part[1]) && part[2] === parts[0][2]);
  return numeric ? new Map(parts.map((part, index) => [labels[index], +part[1]])) : null;
}

function format(value, digits = 4) {
  if (value === null) return "none";
  if (!chosen.figure.field.endsWith("Seconds")) return `×${+value.toPrecision(digits)}`;
  return value === 0 ? "0" : formatTime(value, digits);
}

const valueOf = (row) => row[chosen.figure.column];
const lineOf = (row) => (chosen.down ? row[chosen.down.column] : "");
const lineLabels = () => chosen.down?.labels ?? [""];
const clipped = (label) => (label.length > 18 ? `${label.slice(0, 8)}…${label.slice(-9)}` : label);
const describe = (row) => [...dimensions.map(({ name, column }) => `${name}: ${row[column]}`), format(valueOf(row))].join("\n");

function choice(title, options, current, nameOf, choose) {
  const select = d3.select("#choices").append("label").text(title).append("select");
  select.selectAll("option").data(options).join("option").text(nameOf).property("selected", (option) => option === current);
  select.on("change", (event) => {
    const position = [...document.querySelectorAll("select")].indexOf(event.target);
    choose(options[event.target.selectedIndex]);
    draw();
    document.querySelectorAll("select")[position].focus();
  });
}

function drawChoices(held) {
  d3.select("#choices").html("");
  const nameOf = (option) => option.name;
  const takeRole = (role, other) => (dimension) => {
    if (dimension === chosen[other]) chosen[other] = chosen[role];
    chosen[role] = dimension;
  };
  if (figures.length > 1) choice("Show", figures, chosen.figure, nameOf, (figure) => (chosen.figure = figure));
  if (chosen.down) {
    choice("Against", dimensions, chosen.across, nameOf, takeRole("across", "down"));
    choice("For each", dimensions, chosen.down, nameOf, takeRole("down", "across"));
  }
  held.forEach((dimension) => choice(dimension.name, dimension.labels, dimension.held, String, (label) => (dimension.held = label)));
}

/** Empties a chart's box, and lays out a plot with the titles of its axes. */
function frame(id, left, leftTitle) {
  const box = d3.select(`#${id}`).html("");
  const width = Math.max(100, box.node().clientWidth - left - 30);
  const svg = box.append("svg").attr("width", width + left + 30).attr("height", HEIGHT + 54);
  const plot = svg.append("g").attr("transform", `translate(${left},10)`);
  const title = (text) => plot.append("text").attr("text-anchor", "middle").text(text);
  title(chosen.across.name).attr("x", width / 2).attr("y", HEIGHT + 38);
  title(leftTitle).attr("transform", `translate(${12 - left},${HEIGHT / 2}) rotate(-90)`);
  return { plot, width };
}

/** An axis that shows as many of the labels as have room. */
function labelAxis(side, scale, labels, positionOf, pixelsFor) {
  const shown = [];
  for (const label of d3.sort(labels, (label) => scale(positionOf(label)))) {
    const last = shown.at(-1);
    const gap = last === undefined ? Infinity : scale(positionOf(label)) - scale(positionOf(last));
    if (gap >= (pixelsFor(label) + pixelsFor(last ?? label)) / 2) shown.push(label);
  }
  return side(scale).tickValues(shown.map(positionOf)).tickFormat((_, index) => clipped(shown[index])).tickSizeOuter(0);
}
const textWidth = (label) => 7 * clipped(label).length + 10;

/** Numbers get a log scale if that centres their median better. */
function acrossScale(width) {
  const { labels, numbers } = chosen.across;
  if (!numbers) return d3.scalePoint(labels, [0, width]).padding(0.5);
  const [least, most] = d3.extent(numbers.values());
  const median = d3.median(numbers.values());
  const logarithmic = least > 0 && Math.abs(median - Math.sqrt(least * most)) < Math.abs(median - (least + most) / 2);
  return (logarithmic ? d3.scaleLog : d3.scaleLinear)([least, most], [8, width]);
}

function lineColour(label) {
  const labels = lineLabels();
  const index = labels.indexOf(label);
  return labels.length <= HUES.length ? `var(--${HUES[index]})` : d3.interpolateTurbo(0.1 + (0.8 * index) / labels.length);
}

function drawCurves(rows) {
  const { plot, width } = frame("curves", 84, chosen.figure.name);
  const { labels, numbers, column } = chosen.across;
  const positionOf = (label) => (numbers ? numbers.get(label) : label);
  const x = acrossScale(width);
  const xOf = (row) => x(positionOf(row[column]));
  const interval = chosen.figure === figures[0] && data.fields.includes("confidenceLowSeconds");
  const bound = (field) => (row) => row[dimensions.length + data.fields.indexOf(field)];
  const top = interval ? bound("confidenceHighSeconds") : valueOf;
  const y = d3.scaleLinear([0, d3.max(rows, top) || 1], [HEIGHT, 0]).nice();
  plot.append("g").attr("transform", `translate(0,${HEIGHT})`).call(labelAxis(d3.axisBottom, x, labels, positionOf, textWidth));
  plot.append("g").call(d3.axisLeft(y).ticks(6).tickFormat((value) => format(value)));
  const known = (row) => valueOf(row) !== null;
  for (const [label, line] of d3.group(d3.sort(rows, xOf), lineOf)) {
    const group = plot.append("g").style("fill", lineColour(label)).style("stroke", lineColour(label));
    const path = d3.line(xOf, (row) => y(valueOf(row))).defined(known)(line);
    group.append("path").attr("d", path).attr("fill", "none").attr("stroke-width", 2).attr("stroke-dasharray", numbers ? null : "2 5");
    for (const row of line.filter(known)) {
      if (interval) group.append("path").attr("d", `M${xOf(row)},${y(bound("confidenceLowSeconds")(row))}V${y(top(row))}`);
      group.append("circle").attr("cx", xOf(row)).attr("cy", y(valueOf(row))).attr("r", 3).append("title").text(describe(row));
    }
  }
  const items = d3.select("#legend").html("").selectAll("span").data(chosen.down?.labels.slice(0, 40) ?? []).join("span");
  items.append("i").style("background", lineColour);
  items.append("span").text(String);
}

function drawHeatMap(rows) {
  const { plot, width } = frame("heat", 30 + d3.max(lineLabels(), textWidth), chosen.down?.name ?? "");
  const x = d3.scaleBand(chosen.across.labels, [0, width]);
  const y = d3.scaleBand(lineLabels(), [0, HEIGHT]);
  const [least, most] = d3.extent(rows, valueOf);
  const shade = d3.scaleSequential([most, least], d3.interpolateCividis);
  const fill = (row) => (valueOf(row) === null ? "#bbbbbb" : shade(valueOf(row)));
  plot.append("g").attr("transform", `translate(0,${HEIGHT})`).call(labelAxis(d3.axisBottom, x, x.domain(), String, textWidth));
  plot.append("g").call(labelAxis(d3.axisLeft, y, y.domain(), String, () => 15));
  const cells = plot.append("g").selectAll("g").data(rows).join("g");
  cells.attr("transform", (row) => `translate(${x(row[chosen.across.column])},${y(lineOf(row))})`);
  cells.append("rect").attr("width", x.bandwidth()).attr("height", y.bandwidth()).attr("fill", fill).attr("shape-rendering", "crispEdges");
  cells.append("title").text(describe);
  if (x.bandwidth() > 52 && y.bandwidth() > 16) {
    const text = cells.append("text").text((row) => format(valueOf(row), 3)).attr("text-anchor", "middle");
    text.attr("x", x.bandwidth() / 2).attr("y", y.bandwidth() / 2 + 4).style("fill", (row) => (d3.lab(fill(row)).l < 52 ? "white" : "black"));
  }
  d3.select("#heat-range").text(least === undefined ? "" : `From ${format(least)} (yellow) to ${format(most)} (dark blue).`);
}

function draw() {
  const held = dimensions.filter((dimension) => dimension !== chosen.across && dimension !== chosen.down);
  const rows = data.rows.filter((row) => held.every((dimension) => row[dimension.column] === dimension.held));
  drawChoices(held);
  drawCurves(rows);
  drawHeatMap(rows);
}

if (chosen.across) {
  document.getElementById("charts").hidden = false;
  draw();
  addEventListener("resize", draw);
}

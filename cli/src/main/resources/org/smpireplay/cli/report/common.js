// What every chart shares. Names from the user's files are only ever set as text.
const data = JSON.parse(document.getElementById("data").textContent);
const rowCount = data.hosts.length;
const darkScheme = matchMedia("(prefers-color-scheme: dark)");

function colour(name) {
  return d3.rgb(getComputedStyle(document.documentElement).getPropertyValue(`--${name}`));
}

function groupName(group, ranksPerGroup) {
  const first = group * ranksPerGroup;
  const last = Math.min(data.ranks, first + ranksPerGroup) - 1;
  return first === last ? `rank ${first}` : `ranks ${first}–${last}`;
}

function rowName(row) {
  return groupName(row, data.ranksPerRow) + (data.ranksPerRow === 1 ? ` on ${data.hosts[row]}` : "");
}

/** An axis of ranks, for groups that share so many pixels equally. */
function rankAxis(side, groups, ranksPerGroup, pixels, pixelsPerTick) {
  const step = 2 ** Math.max(0, Math.ceil(Math.log2((groups * pixelsPerTick) / pixels)));
  const middle = ranksPerGroup === 1 ? 0.5 : 0;
  return side(d3.scaleLinear([-middle, groups - middle], [0, pixels]))
    .tickValues(d3.range(0, groups, step))
    .tickFormat((group) => d3.format(",")(group * ranksPerGroup))
    .tickSizeOuter(0);
}

/** Empties a chart's box, and lays out a plot of that size in it, with room and titles for two axes. */
function frame(id, width, height, xTitle, yTitle, below = 0) {
  const box = d3.select(`#${id}`).html("");
  const canvas = box.append("canvas").style("left", `${frame.left}px`).style("top", `${frame.top}px`);
  canvas.style("width", `${width}px`).style("height", `${height}px`);
  const svg = box.append("svg").attr("width", width + frame.sides).attr("height", height + frame.top + 42 + below);
  const plot = svg.append("g").attr("transform", `translate(${frame.left},${frame.top})`);
  const title = (text) => plot.append("text").attr("text-anchor", "middle").text(text);
  title(yTitle).attr("transform", `translate(${12 - frame.left},${height / 2}) rotate(-90)`);
  return {
    canvas: canvas.node(),
    plot,
    xTitle: title(xTitle).attr("x", width / 2).attr("y", height + 37),
    xAxis: plot.append("g").attr("transform", `translate(0,${height})`),
    yAxis: plot.append("g"),
    surface: plot.append("rect").attr("width", width).attr("height", height).attr("fill", "transparent"),
  };
}
Object.assign(frame, { left: data.ranks > 10000 ? 76 : 58, top: 8 });
frame.sides = frame.left + 18;

function plotWidth(id) {
  return Math.max(100, document.getElementById(id).clientWidth - frame.sides);
}

function legend(id, entries) {
  const items = d3.select(`#${id}`).html("").selectAll("span").data(entries).join("span");
  items.append("i").attr("class", (entry) => entry.shape).style("background", (entry) => `var(--${entry.colour})`);
  items.append("span").text((entry) => entry.name);
}

/** Shows the lines that describe(u, v) returns for the pointer, whose place on the surface is from 0 to 1 each way. */
function tooltip(surface, describe) {
  const tip = document.getElementById("tip");
  const share = (at, size) => Math.min(0.999999, Math.max(0, at / size));
  surface
    .on("pointerleave", () => (tip.hidden = true))
    .on("pointermove", (event) => {
      const [x, y] = d3.pointer(event);
      tip.textContent = describe(share(x, surface.attr("width")), share(y, surface.attr("height"))).join("\n");
      tip.hidden = false;
      tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20)}px`;
      tip.style.top = `${Math.min(event.clientY + 14, innerHeight - tip.offsetHeight - 4)}px`;
    });
}

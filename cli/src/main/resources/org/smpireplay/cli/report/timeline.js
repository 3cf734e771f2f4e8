
// The timeline. Each pixel column of a row is a stack of what its ranks did then, so no short call is dropped.
const drawTimeline = (() => {
  // In the order of TimeGrid's layers.
  const layers = [
    { name: "Compute", colour: "compute" },
    { name: "Point to point", colour: "messages" },
    { name: "Collective", colour: "collective" },
    { name: "Sleep, unmodelled", colour: "other" },
    { name: "Waiting for another rank", colour: "waiting" },
  ];
  const decode = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const shares = decode(data.shares);
  const pathRows = decode(data.pathRows);
  const columns = pathRows.length;
  const end = data.seconds || 1e-9;
  const rowHeight = Math.max(6, Math.min(36, Math.floor(300 / rowCount)));
  const gap = rowHeight >= 12 ? 2 : 0;
  const height = rowHeight * rowCount;
  const sums = d3.range(rowCount * layers.length).map((lane) => {
    return Uint32Array.from([0, ...d3.cumsum(shares.subarray(lane * columns, (lane + 1) * columns))]);
  });
  let view = d3.zoomIdentity;
  let viewWidth = 1;

  const columnAt = (seconds) => Math.max(0, Math.min(columns - 1, Math.floor(seconds / data.columnSeconds)));

  /** Each layer's share of the row between two times. */
  function mix(row, from, to) {
    const first = columnAt(from);
    const count = Math.max(1, columnAt(to) - first);
    return layers.map((_, layer) => {
      const lane = sums[row * layers.length + layer];
      return (lane[first + count] - lane[first]) / (255 * count);
    });
  }

  /** The colour of the part of a stack between two heights, each from 0 to 1. */
  function paintPixel(pixels, at, stack, inks, low, high) {
    let [red, green, blue, cover, base] = [0, 0, 0, 0, 0];
    for (let layer = 0; layer < stack.length; layer++) {
      const overlap = Math.min(high, base + stack[layer]) - Math.max(low, base);
      if (overlap > 0) {
        red += overlap * inks[layer].r;
        green += overlap * inks[layer].g;
        blue += overlap * inks[layer].b;
        cover += overlap;
      }
      base += stack[layer];
    }
    pixels[at] = red / cover;
    pixels[at + 1] = green / cover;
    pixels[at + 2] = blue / cover;
    pixels[at + 3] = (255 * cover) / (high - low);
  }

  /** A stack for each pixel column. Where most pixels hold a mix, a moving average keeps the row from flickering. */
  function stacksOf(row, from, step, width, density) {
    const at = (x) => from + x * step;
    const around = (reach) => d3.range(width).map((x) => mix(row, at(x - reach), at(x + 1 + reach)));
    const sharp = around(0);
    const cuts = d3.pairs(sharp).filter(([left, right]) => left.some((share, i) => Math.abs(share - right[i]) > 0.2));
    return cuts.length > width / (4 * density) ? around(4 * density) : sharp;
  }

  /** A row too thin for a stack gets the blend of its layers. */
  function paintRows(context, time) {
    const { width, height: lines } = context.canvas;
    const image = context.createImageData(width, lines);
    const inks = layers.map((layer) => colour(layer.colour));
    const [from, to] = time.domain();
    const step = (to - from) / width;
    const zoom = lines / height;
    for (let row = 0; row < rowCount; row++) {
      const top = Math.round(row * rowHeight * zoom);
      const size = Math.round(((row + 1) * rowHeight - gap) * zoom) - top;
      const stacks = stacksOf(row, from, step, width, zoom);
      for (let x = 0; x < width; x++) {
        const stack = stacks[x];
        for (let y = 0; y < size; y++) {
          const at = 4 * ((top + size - 1 - y) * width + x);
          paintPixel(image.data, at, stack, inks, gap ? y / size : 0, gap ? (y + 1) / size : 1);
        }
      }
    }
    context.putImageData(image, 0, 0);
  }

  /** The hops from row to row are left out while there are so many that they would hide the rows. */
  function paintPath(context, time, width) {
    const [first, last] = time.domain().map(columnAt);
    const starts = d3.range(first, last + 1).filter((at) => at === first || pathRows[at] !== pathRows[at - 1]);
    const x = (column) => time(column * data.columnSeconds);
    const y = (column) => (pathRows[column] + (gap ? 0.8 : 0.5)) * rowHeight - gap / 2;
    const stays = new Path2D();
    const hops = new Path2D();
    starts.forEach((start, index) => {
      stays.moveTo(x(start), y(start));
      stays.lineTo(x(starts[index + 1] ?? last + 1), y(start));
      if (index > 0 && starts.length < width / 10) {
        hops.moveTo(x(start), y(start - 1));
        hops.lineTo(x(start), y(start));
      }
    });
    context.strokeStyle = colour("ink");
    context.lineWidth = 0.75;
    context.stroke(hops);
    context.lineWidth = gap ? 3 : 2.5;
    context.stroke(stays);
  }

  function describe(time, width, u, v) {
    const row = Math.floor(v * rowCount);
    const [from, to] = [time.invert(u * width), time.invert(u * width + 1)];
    const parts = mix(row, from, to).map((share, layer) => [share, layers[layer].name]);
    return [
      `${rowName(row)}, at ${formatTime(from, 6)}`,
      ...parts.filter(([share]) => share >= 0.005).map(([share, name]) => `${name}: ${Math.round(100 * share)}%`),
    ];
  }

  function showLegend() {
    const occurs = (_, layer) => d3.range(rowCount).some((row) => sums[row * layers.length + layer].at(-1) > 0);
    legend("timeline-legend", [...layers.filter(occurs), { name: "Critical path", colour: "ink", shape: "line" }]);
  }

  return () => {
    const width = plotWidth("timeline");
    const rankTitle = data.ranksPerRow === 1 ? "Rank" : `Rank (${data.ranksPerRow} to a row)`;
    const chart = frame("timeline", width, height, "", rankTitle);
    const density = Math.min(2, devicePixelRatio);
    Object.assign(chart.canvas, { width: width * density, height: height * density });
    const context = chart.canvas.getContext("2d");
    context.scale(density, density);
    const time = () => view.rescaleX(d3.scaleLinear([0, end], [0, width]));

    function paint() {
      const unit = timeUnit(time().domain()[1]);
      const inUnits = time().domain().map((seconds) => seconds / unit.size);
      chart.xAxis.call(d3.axisBottom(d3.scaleLinear(inUnits, [0, width])).ticks(width / 100).tickSizeOuter(0));
      chart.xTitle.text(`Time (${unit.name}), in steps of ${formatTime(data.columnSeconds, 2)}`);
      paintRows(context, time());
      if (document.getElementById("show-path").checked && data.seconds > 0) {
        paintPath(context, time(), width);
      }
    }

    // A plain turn of the wheel scrolls the page.
    const bounds = [[0, 0], [width, height]];
    const zoom = d3.zoom().scaleExtent([1, Math.max(1, columns / 100)]).extent(bounds).translateExtent(bounds);
    zoom.filter((event) => (event.type === "wheel" ? event.ctrlKey || event.metaKey : !event.button));
    zoom.wheelDelta((event) => -Math.max(-0.5, Math.min(0.5, event.deltaY * (event.deltaMode ? 0.2 : 0.02))));
    zoom.on("zoom", (event) => {
      view = event.transform;
      paint();
    });
    const kept = d3.zoomIdentity.translate((view.x * width) / viewWidth, 0).scale(view.k);
    viewWidth = width;
    chart.surface.call(zoom).call(zoom.transform, kept);
    chart.yAxis.call(rankAxis(d3.axisLeft, rowCount, data.ranksPerRow, height, 18));
    d3.select("#zoom-in").on("click", () => chart.surface.call(zoom.scaleBy, 2));
    d3.select("#zoom-out").on("click", () => chart.surface.call(zoom.scaleBy, 0.5));
    d3.select("#zoom-reset").on("click", () => chart.surface.call(zoom.transform, d3.zoomIdentity));
    d3.select("#show-path").on("change", paint);
    tooltip(chart.surface, (u, v) => describe(time(), width, u, v));
    showLegend();
  };
})();

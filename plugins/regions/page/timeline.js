// Draws the timeline and fills the summary. Text from the inputs is only ever set as textContent
// or drawn on the canvas. Times are nanoseconds.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);

// The items of one instance in a region's lane.
const [START, LENGTH, ROW, NAME, PID, TID, STOP_PID, STOP_TID, ORPHAN] = Array(9).keys();

const AXIS_HEIGHT = 24;
const ROW_HEIGHT = 18;
const TALLEST_LANE = 216; // beyond this, rows get thinner
const LANE_PADDING = 4;
const INDENT = 12;
const SHORTEST_VIEW = 20;
const FONT = "12px system-ui, sans-serif";
const COLOURS = ["#3672c9", "#c2571a", "#23845a", "#8a55c4", "#c43d63", "#15808f", "#8f6f0a"];
const THEME = ["page", "stripe", "line", "text", "faint"]; // variables of timeline.css
const MEASURES = ["sum_ns", "union_ns", "mean_ns", "p50_ns", "p95_ns", "p99_ns", "max_ns"];

const byId = (id) => document.getElementById(id);
const scroller = byId("timeline");
const canvas = byId("canvas");
const pen = canvas.getContext("2d");
const stopOf = (item) => item[START] + item[LENGTH];
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const count = (number) => number.toLocaleString("en-US");

const whole = { from: Infinity, to: -Infinity };
const view = { from: 0, to: 1, width: 0, height: 0, left: 0 };
let lanes = [];
let hovered = null;
let isDrawPending = false;

function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

const UNITS = [[1e9, "s"], [1e6, "ms"], [1e3, "\u00b5s"], [1, "ns"]];

// With enough decimals to tell apart times that are `step` apart.
function time(value, step = Math.abs(value) / 1000, scale = Math.abs(value)) {
  const [size, unit] = UNITS.find(([least]) => scale >= least) ?? UNITS.at(-1);
  const decimals = clamp(Math.ceil(Math.log10(size / Math.max(step, 1)) - 1e-9), 0, 9);
  return `${(value / size).toFixed(decimals)} ${unit}`;
}

function milliseconds(value) {
  const digits = { minimumFractionDigits: 3, maximumFractionDigits: 3 };
  return `${(value / 1e6).toLocaleString("en-US", digits)} ms`;
}

// The model

function prepareRegions() {
  let coloured = 0;
  for (const region of data.regions) {
    region.title = region.friendly_name || region.name;
    region.depth = region.parent === null ? 0 : data.regions[region.parent].depth + 1;
    region.colour = region.container ? "#8d97a7" : COLOURS[coloured++ % COLOURS.length];
    region.rows = [];
    for (const item of region.lane) {
      (region.rows[item[ROW]] ??= []).push(item);
      whole.from = Math.min(whole.from, item[START]);
      whole.to = Math.max(whole.to, stopOf(item));
    }
  }
  if (whole.from > whole.to) {
    Object.assign(whole, { from: 0, to: 1e9 });
  }
  Object.assign(whole, withMargin(whole.from, whole.to, 0.01));
}

function withMargin(from, to, share) {
  const margin = Math.max((to - from) * share, SHORTEST_VIEW / 2);
  return { from: from - margin, to: to + margin };
}

// A region is shown if it passes the filters, or leads to one that does.
function chooseRegions() {
  const wanted = byId("search").value.toLowerCase();
  const shown = new Set();
  for (const region of data.regions) {
    const hasContent = byId("empty").checked || region.instances + region.starts_left_open > 0;
    if (hasContent && `${region.path} ${region.title}`.toLowerCase().includes(wanted)) {
      for (let at = region; at !== undefined && !shown.has(at); at = data.regions[at.parent]) {
        shown.add(at);
      }
    }
  }
  return data.regions.filter((region) => shown.has(region));
}

// The index of the first item from `low` on for which `holds` does; it must then hold for the rest.
function firstWhere(items, holds, low = 0) {
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(items[middle])) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

// The timeline

const plotWidth = () => view.width - view.left;
const xOf = (at) => view.left + ((at - view.from) / (view.to - view.from)) * plotWidth();
const timeAt = (x) => view.from + ((x - view.left) / plotWidth()) * (view.to - view.from);

function layOut(regions) {
  let top = AXIS_HEIGHT;
  lanes = regions.map((region) => {
    const rowCount = Math.max(region.rows.length, 1);
    const rowHeight = Math.min(ROW_HEIGHT, TALLEST_LANE / rowCount);
    const lane = { region, top, rowHeight, height: rowCount * rowHeight + 2 * LANE_PADDING };
    top += lane.height;
    return lane;
  });
  view.height = Math.min(top, Math.max(240, innerHeight * 0.65));
  scroller.style.height = canvas.style.height = `${view.height}px`;
  byId("spacer").style.height = `${top - view.height}px`;
  view.width = scroller.clientWidth;
  view.left = Math.min(220, view.width / 4);
  canvas.style.width = `${view.width}px`;
  canvas.width = view.width * devicePixelRatio;
  canvas.height = view.height * devicePixelRatio;
  draw();
}

function fitted(text, width) {
  const characters = Array.from(text.slice(0, width / 3));
  const cut = (length) => `${characters.slice(0, length).join("")}\u2026`;
  if (text.length < width / 3 && pen.measureText(text).width <= width) {
    return text;
  }
  const lengths = [...characters.keys()];
  return cut(Math.max(firstWhere(lengths, (n) => pen.measureText(cut(n)).width > width) - 1, 0));
}

// Instances within a pixel that is already filled are skipped, so the cost follows the width.
function drawRow(region, items, y, height, theme) {
  const gap = height >= 6 ? 1 : 0;
  let index = firstWhere(items, (item) => stopOf(item) >= view.from);
  let filled = Math.ceil(view.left);
  while (index < items.length && items[index][START] <= view.to) {
    const item = items[index];
    const left = Math.max(Math.floor(xOf(item[START])), filled);
    const right = Math.max(Math.min(Math.round(xOf(stopOf(item))), view.width), left + 1);
    const width = right - left - (right - left > 4 ? 1 : 0);
    pen.fillStyle = item === hovered ? theme.text : region.colour;
    if (region.container) {
      pen.fillRect(left, y + height / 2 - 2, width, 4);
    } else {
      pen.fillRect(left, y + gap, width, Math.max(height - 2 * gap, 1));
    }
    if (!region.container && width > 30 && height >= 14) {
      pen.fillStyle = item === hovered ? theme.page : "#fff";
      pen.fillText(fitted(item[NAME] || time(item[LENGTH]), width - 8), left + 4, y + height / 2);
    }
    filled = right;
    index = firstWhere(items, (next) => xOf(stopOf(next)) > right, index + 1);
  }
}

function drawLane(lane, y, theme) {
  const { region, rowHeight } = lane;
  const indent = 8 + Math.min(region.depth * INDENT, view.left / 2);
  pen.font = region.container ? `600 ${FONT}` : FONT;
  pen.fillStyle = region.instances > 0 ? theme.text : theme.faint;
  const title = fitted(region.title, view.left - indent - 6);
  pen.fillText(title, indent, y + LANE_PADDING + ROW_HEIGHT / 2);
  pen.font = FONT;
  region.rows.forEach((items, row) => {
    drawRow(region, items, y + LANE_PADDING + row * rowHeight, rowHeight, theme);
  });
}

function ticks() {
  const rough = ((view.to - view.from) / plotWidth()) * 110;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max([1, 2, 5, 10].find((factor) => factor * power >= rough) * power, 1);
  const scale = Math.max(Math.abs(view.from), Math.abs(view.to));
  const first = Math.ceil(view.from / step);
  return Array.from({ length: Math.floor(view.to / step) - first + 1 }, (_, index) => {
    const at = (first + index) * step;
    return { x: Math.round(xOf(at)), label: time(at, step, scale) };
  });
}

function fill(colour, x, y, width, height) {
  pen.fillStyle = colour;
  pen.fillRect(x, y, width, height);
}

function draw() {
  const style = getComputedStyle(document.body);
  const theme = Object.fromEntries(THEME.map((key) => [key, style.getPropertyValue(`--${key}`)]));
  const scroll = scroller.scrollTop;
  const first = firstWhere(lanes, (lane) => lane.top + lane.height > scroll);
  const visible = lanes.slice(first, firstWhere(lanes, (lane) => lane.top > scroll + view.height));
  const marks = ticks();
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.textBaseline = "middle";
  fill(theme.page, 0, 0, view.width, view.height);
  visible.forEach((lane, index) => {
    const colour = (first + index) % 2 === 0 ? theme.stripe : theme.page;
    fill(colour, 0, lane.top - scroll, view.width, lane.height);
  });
  marks.forEach((mark) => fill(theme.line, mark.x, 0, 1, view.height));
  visible.forEach((lane) => drawLane(lane, lane.top - scroll, theme));
  fill(theme.page, 0, 0, view.width, AXIS_HEIGHT);
  fill(theme.line, 0, AXIS_HEIGHT - 1, view.width, 1);
  fill(theme.line, view.left - 1, 0, 1, view.height);
  for (const mark of marks) {
    fill(theme.line, mark.x, 6, 1, AXIS_HEIGHT - 6);
    pen.fillStyle = theme.faint;
    pen.fillText(mark.label, mark.x + 4, AXIS_HEIGHT / 2);
  }
}

function drawSoon() {
  if (!isDrawPending) {
    isDrawPending = true;
    requestAnimationFrame(() => {
      isDrawPending = false;
      draw();
    });
  }
}

function show({ from, to }) {
  const span = clamp(to - from, SHORTEST_VIEW, whole.to - whole.from);
  view.from = clamp(from, whole.from, whole.to - span);
  view.to = view.from + span;
  drawSoon();
}

function zoom(factor, centre = (view.from + view.to) / 2) {
  const allowed = Math.max(factor, SHORTEST_VIEW / (view.to - view.from));
  show({ from: centre - (centre - view.from) * allowed, to: centre + (view.to - centre) * allowed });
}

function move(pixels) {
  const shift = (pixels / plotWidth()) * (view.to - view.from);
  show({ from: view.from + shift, to: view.to + shift });
}

// Details on hover

function pointOf(event) {
  const box = canvas.getBoundingClientRect();
  return { x: event.clientX - box.left, y: event.clientY - box.top };
}

// The instance under the pointer, or the nearest within three pixels.
function find({ x, y }) {
  const depth = y + scroller.scrollTop;
  const lane = lanes[firstWhere(lanes, (next) => next.top + next.height > depth)];
  if (lane === undefined || y < AXIS_HEIGHT || x < view.left) {
    return {};
  }
  const { rows } = lane.region;
  const row = Math.floor((depth - lane.top - LANE_PADDING) / lane.rowHeight);
  const items = rows[clamp(row, 0, rows.length - 1)] ?? [];
  const next = firstWhere(items, (item) => stopOf(item) >= timeAt(x));
  const distance = (item) => Math.max(xOf(item[START]) - x, x - xOf(stopOf(item)), 0);
  const [item] = items.slice(Math.max(next - 1, 0), next + 1)
    .filter((near) => distance(near) <= 3).sort((a, b) => distance(a) - distance(b));
  return { region: lane.region, item };
}

function describe(region, item) {
  const ids = (start, stop) => (start === stop ? start : `${start ?? "?"} \u2192 ${stop ?? "?"}`);
  const facts = [
    ["Name", item[NAME]],
    ["Duration", time(item[LENGTH])],
    ["Start", time(item[START], 1)],
    ["Stop", time(stopOf(item), 1)],
    ["Process", ids(item[PID], item[STOP_PID])],
    ["Thread", ids(item[TID], item[STOP_TID])],
    ["Parent", item[ORPHAN] ? "none holds it" : null],
    ...region.metadata.map(({ name, value }) => [name, value]),
  ];
  const list = element("dl");
  for (const [term, value] of facts.filter((fact) => fact[1] !== null)) {
    list.append(element("dt", term), element("dd", value));
  }
  return [element("strong", region.title), list];
}

function hover(event) {
  const { region, item = null } = event === null ? {} : find(pointOf(event));
  const tip = byId("tip");
  tip.hidden = item === null;
  if (item !== null) {
    tip.replaceChildren(...describe(region, item));
    tip.style.left = `${clamp(event.clientX + 14, 0, innerWidth - tip.offsetWidth - 24)}px`;
    tip.style.top = `${clamp(event.clientY + 16, 0, innerHeight - tip.offsetHeight - 8)}px`;
  }
  if (item !== hovered) {
    hovered = item;
    drawSoon();
  }
}

// The summary

function summaryRow(depth, label, figures, className = "") {
  const row = element("tr", "", className);
  const head = element("td", label);
  head.style.paddingLeft = `${8 + depth * 16}px`;
  row.append(head, ...figures.map((figure) => element("td", figure)));
  return row;
}

function figuresOf(totals) {
  const times = MEASURES.map((key) => (totals.instances > 0 ? milliseconds(totals[key]) : ""));
  const unpaired = [totals.starts_left_open, totals.stops_without_start];
  return [count(totals.instances), ...times, ...unpaired.map((n) => (n > 0 ? count(n) : ""))];
}

function summaryRows(region) {
  const figures = figuresOf(region);
  const span = region.instances > 0 ? `spans ${figures[1]}` : "";
  const main = region.container
    ? summaryRow(region.depth, region.title, figures.map((_, i) => (i === 1 ? span : "")), "quiet")
    : summaryRow(region.depth, region.title, figures);
  const swatch = element("span", "", "swatch");
  swatch.style.background = region.colour;
  main.firstChild.prepend(swatch);
  const reasons = region.reasons.map((reason) => {
    const row = summaryRow(region.depth + 1, reason, [], "reason");
    row.firstChild.colSpan = figures.length + 1;
    return row;
  });
  const groups = region.container ? [] : [...region.by_name ?? [], ...region.by_process ?? []];
  return [main, ...reasons, ...groups.map((group) =>
    summaryRow(region.depth + 1, group.name ?? "(none)", figuresOf(group), "quiet"))];
}

function refresh() {
  const regions = chooseRegions();
  const rows = document.createDocumentFragment();
  regions.flatMap(summaryRows).forEach((row) => rows.append(row));
  byId("summary").replaceChildren(rows);
  const isPaired = regions.every((at) => at.starts_left_open + at.stops_without_start === 0);
  byId("summary").parentNode.classList.toggle("paired", isPaired);
  layOut(regions);
}

function writeOverview() {
  const roots = data.regions.filter((region) => region.parent === null);
  const timed = data.regions.filter((region) => !region.container);
  const total = timed.reduce((sum, region) => sum + region.instances, 0);
  document.title = byId("title").textContent = roots.map((root) => root.title).join(", ");
  byId("subtitle").textContent =
    `${count(total)} instance${total === 1 ? "" : "s"} in ${data.traces.join(", ")}`;
  const alerts = [
    data.damaged && ["Incomplete: the trace is damaged.", "alert"],
    data.events_lost > 0 && [`Events lost while recording: ${count(data.events_lost)}.`, "alert"],
    ...data.budgets.map(({ budget, met }) =>
      (met ? [`Budget met: ${budget}`, "good"] : [`Budget missed: ${budget}`, "alert"])),
  ];
  alerts.filter(Boolean).forEach((alert) => byId("alerts").append(element("p", ...alert)));
  const warnings = byId("warnings");
  warnings.hidden = data.warnings.length === 0;
  warnings.firstChild.textContent = `Warnings (${count(data.warnings.length)})`;
  for (const { file, line, message } of data.warnings) {
    warnings.lastChild.append(element("li", `${file}:${line}: ${message}`));
  }
}

// Input

const KEYS = {
  "+": () => zoom(0.5),
  "=": () => zoom(0.5),
  "-": () => zoom(2),
  0: () => show(whole),
  ArrowLeft: () => move(-plotWidth() / 8),
  ArrowRight: () => move(plotWidth() / 8),
};

function onKey(event) {
  if (event.key in KEYS && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    KEYS[event.key]();
  }
}

// Over the names, the wheel scrolls as usual.
function onWheel(event) {
  const { x } = pointOf(event);
  if (x >= view.left) {
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    event.preventDefault();
    zoom(Math.exp((event.deltaY * pixels) / 400), timeAt(x));
    move(event.deltaX * pixels);
    hover(event);
  }
}

function onPointerMove(event) {
  const isDragging = canvas.hasPointerCapture(event.pointerId);
  if (isDragging) {
    move(-event.movementX);
    scroller.scrollTop -= event.movementY;
  }
  hover(isDragging ? null : event);
}

function onDoubleClick(event) {
  const { item } = find(pointOf(event));
  show(item === undefined ? whole : withMargin(item[START], stopOf(item), 0.1));
}

canvas.addEventListener("keydown", onKey);
canvas.addEventListener("wheel", onWheel, { passive: false });
canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
canvas.addEventListener("pointermove", onPointerMove);
canvas.addEventListener("pointerleave", () => hover(null));
canvas.addEventListener("dblclick", onDoubleClick);
scroller.addEventListener("scroll", drawSoon);
byId("zoom-in").addEventListener("click", KEYS["+"]);
byId("zoom-out").addEventListener("click", KEYS["-"]);
byId("zoom-all").addEventListener("click", KEYS[0]);
byId("search").addEventListener("input", refresh);
byId("empty").addEventListener("change", refresh);
addEventListener("resize", () => layOut(lanes.map((lane) => lane.region)));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawSoon);

byId("empty").checked = !data.hides_empty;
prepareRegions();
Object.assign(view, whole);
writeOverview();
refresh();

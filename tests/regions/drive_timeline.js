// Runs after the page's own script, and leaves its verdict in the title.
"use strict";

function check(holds, what) {
  if (!holds) {
    throw new Error(what);
  }
}

function send(Kind, type, x, y, more = {}) {
  const box = canvas.getBoundingClientRect();
  canvas.dispatchEvent(new Kind(type, { clientX: box.left + x, clientY: box.top + y, ...more }));
}

// Of the first row in the lane of requests.
function rowMiddle() {
  return lanes[1].top + LANE_PADDING + ROW_HEIGHT / 2;
}

function isPainted(x) {
  const [red, , blue] = pen.getImageData(x, rowMiddle() - 6, 1, 1).data;
  return blue - red > 100;
}

function rectanglesDrawn() {
  let count = 0;
  const fillRect = pen.fillRect;
  pen.fillRect = (...box) => (count++, fillRect.apply(pen, box));
  draw();
  pen.fillRect = fillRect;
  return count;
}

function drive() {
  const middle = Math.round(view.left + plotWidth() / 2);
  check(byId("summary").rows[1].cells[1].textContent === "100,000", "the table counts them");
  check(lanes[1].region.rows.length === 3, "overlapping instances get rows of their own");
  check(isPainted(middle), "the lane is drawn");
  check(rectanglesDrawn() < 4 * plotWidth(), "drawing costs by the pixel, not by the instance");

  const before = timeAt(middle);
  send(WheelEvent, "wheel", middle, rowMiddle(), { deltaY: -3600 });
  check(view.to - view.from < 20000, "the wheel zooms in");
  check(Math.abs(timeAt(middle) - before) < 200000, "zooming stays under the pointer");

  show({ from: 29990000, to: 30010000 });
  draw();
  check(isPainted(xOf(30001000)) && !isPainted(xOf(30002750)), "instances are where they belong");
  send(PointerEvent, "pointermove", xOf(30001000), rowMiddle());
  const tip = byId("tip");
  check(!tip.hidden && tip.textContent.includes("<\/script><b>30000</b>"), "hovering gives the name");
  check(tip.textContent.includes("2.500 \u00b5s"), "hovering gives the duration");
  check(document.querySelector("b, i") === null, "names stay text");

  send(MouseEvent, "dblclick", xOf(30001000), rowMiddle());
  check(view.from === 29999750 && view.to === 30002750, "a double click fits the instance");
  byId("zoom-all").click();
  check(view.from === whole.from, "the button fits all");

  byId("search").value = "nothing";
  byId("search").dispatchEvent(new Event("input"));
  check(lanes.length === 0 && byId("summary").rows.length === 0, "the filter hides regions");
}

try {
  drive();
  document.title = "passed";
} catch (error) {
  document.title = `failed: ${error.message}`;
}

// Points to drag. They are HTML over the SVG, where focus and touch work alike in every browser.

import { minus, norm, plus } from "./algebra.js";
import { element } from "./element.js";
import { clamp } from "./numbers.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const WITH_SHIFT = 5;
const MAGNET_PIXELS = 7;

/** On a press, `begin` returns what to call with the distance dragged since, in pixels. */
export function onDrag(node, begin) {
  let press;
  node.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    node.setPointerCapture(event.pointerId);
    press = { id: event.pointerId, at: [event.pageX, event.pageY], follow: begin() };
  });
  node.addEventListener("pointermove", (event) => {
    if (press?.id !== event.pointerId) return;
    const scale = node.getBoundingClientRect().width / node.offsetWidth; // not 1 on a slide
    press.follow(minus([event.pageX, event.pageY], press.at).map((pixels) => pixels / scale));
  });
  node.addEventListener("lostpointercapture", () => (press = undefined));
}

/**
 * A handle for `state[key]`: one number, or two.
 * `ranges` and `steps` (for an arrow key) have an entry for each number; a drag snaps to `steps`.
 * `toPlot(value, state)` says where the handle is drawn, and `fromPlot` is its inverse.
 * `magnet` is a value between the steps that the reader must be able to land on exactly.
 */
export function handle(plot, key, options) {
  const { label, describe, ranges, steps, magnet } = options;
  const { toPlot = (value) => value, fromPlot = (place) => place } = options;
  const { figure } = plot;
  const single = ranges.length === 1;
  const node = element("div", {
    class: "ix-handle",
    tabindex: 0,
    role: "slider",
    "aria-label": single ? label : `${label} (all four arrow keys move it)`,
    "aria-valuemin": ranges[0][0],
    "aria-valuemax": ranges[0][1],
  });
  const numbers = () => [figure.state[key]].flat();
  const pixel = (value = figure.state[key]) => plot.toPixel(toPlot(value, figure.state));
  const snap = (wanted) =>
    wanted.map((v, i) => clamp(Math.round(v / steps[i]) * steps[i], ranges[i]));
  const move = (wanted) => {
    const value = snap(wanted);
    if (magnet && norm(minus(value, snap(magnet))) === 0) figure.set({ [key]: magnet });
    else figure.set({ [key]: single ? value[0] : value });
  };

  onDrag(node, () => {
    const from = pixel();
    return (distance) => {
      const to = plus(from, distance);
      const caught = magnet && norm(minus(to, pixel(magnet))) < MAGNET_PIXELS;
      move(caught ? magnet : [fromPlot(plot.fromPixel(to), figure.state)].flat());
    };
  });
  node.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) {
      const counts = single ? [arrow[0] + arrow[1]] : arrow;
      move(numbers().map((v, i) => v + counts[i] * steps[i] * (event.shiftKey ? WITH_SHIFT : 1)));
    } else if (event.key === "Home" || event.key === "End") {
      move(ranges.map((range) => range[event.key === "Home" ? 0 : 1]));
    } else return;
    event.preventDefault(); // or the page would scroll
  });
  figure.watch((state) => {
    node.ariaValueNow = numbers()[0];
    node.ariaValueText = describe(state[key]);
  });
  plot.overlay(node, () => {
    const [x, y] = pixel();
    node.style.translate = `${x}px ${y}px`;
  });
}

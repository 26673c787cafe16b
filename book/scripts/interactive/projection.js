// The three-row example in three dimensions. Every Xβ lies in one plane, drawn as a floor,
// and the nearest of them to y is straight below it.

import data from "./data.json" with { type: "json" };
import * as algebra from "./shared/algebra.js";
import { button, slider } from "./shared/controls.js";
import { Figure } from "./shared/figure.js";
import { handle, onDrag } from "./shared/handle.js";
import { area, arrow, cross, dash, label, line, point } from "./shared/marks.js";
import { clamp, fixed, pair, radians, steps } from "./shared/numbers.js";
import { legend, Plot } from "./shared/plot.js";
import { readout } from "./shared/readout.js";

const { columns: X, y } = data.threeRows;
// Gram-Schmidt gives two axes in the floor and one up from it. The second is reversed to bring
// the columns to the front, where nothing crosses them.
const AXES = algebra.qr([...X, y]).Q.map((q, j) => algebra.times(j === 1 ? -1 : 1, q));
const [target, ...columns] = [y, ...X].map((vector) => algebra.transposeTimes(AXES, vector));
const onFloor = (at) => algebra.predict(AXES.slice(0, 2), at);
const foot = target.slice(0, 2);
const FLOOR = [[-1, 8], [-2, 3]];
const CORNERS = [[0, 0], [1, 0], [1, 1], [0, 1]].map(([i, j]) => [FLOOR[0][i], FLOOR[1][j]]);
const HALF_HEIGHT = 3.2;
const CENTRE = FLOOR.map(algebra.mean);
const TURN = [-180, 180];
// Seen edge on, the floor would be a line, and a drag could not say where on it to go.
const TILT = [5, 90];
const degrees = (angle) => `${fixed(angle)}°`;

const rotate = ([u, v], angle) => {
  const [cos, sin] = [Math.cos(radians(angle)), Math.sin(radians(angle))];
  return [u * cos - v * sin, u * sin + v * cos];
};

function view([along, across, up = 0], { turn, tilt }) {
  const [right, away] = rotate(algebra.minus([along, across], CENTRE), turn);
  return [right, away * Math.sin(radians(tilt)) + up * Math.cos(radians(tilt))];
}

/** Zoom out when part of the floor, and so perhaps the handle, would be outside the picture. */
const zoom = (state) =>
  Math.min(1, (0.85 * HALF_HEIGHT) / Math.max(...CORNERS.map((corner) => view(corner, state)[1])));

const toPlot = (place, state) => algebra.times(zoom(state), view(place, state));

function toFloor(seen, state) {
  const [right, up] = algebra.times(1 / zoom(state), seen);
  return algebra.plus(CENTRE, rotate([right, up / Math.sin(radians(state.tilt))], -state.turn));
}

function derive({ at }) {
  const beta = algebra.fit(X, onFloor(at));
  const nearest = algebra.norm(algebra.minus(at, foot)) < 1e-9;
  return { beta, nearest, e: algebra.residuals(X, y, beta) };
}

function marks(state) {
  const { at, nearest } = state;
  const seen = (place) => toPlot(place, state);
  const path = (places, style) => line(places.map(seen), style);
  const [[back, front], [near, far]] = FLOOR;
  const origin = seen([0, 0]);
  const corner = algebra.times(1 - 0.4 / algebra.norm(foot), foot);
  const beyond = (tip) => seen(algebra.times(1 + 0.35 / algebra.norm(tip), tip));
  const halfway = algebra.times(0.5, algebra.plus(target, [...at, 0]));
  return [
    area(CORNERS.map(seen), "floor"),
    steps(back, front).map((u) => path([[u, near], [u, far]], "tile")),
    steps(near, far).map((v) => path([[back, v], [front, v]], "tile")),
    columns.map((tip) => arrow(origin, seen(tip), "muted")),
    columns.map((tip, j) => label(beyond(tip), j + 1, "muted strong")),
    !nearest && [path([target, foot, at], "muted thin dashed"), cross(seen(foot), "muted thin")],
    path([[0, 0], at], "fit"),
    nearest && path([corner, [...corner, 0.4], [...foot, 0.4]], "ink thin"),
    arrow(seen(at), seen(target), "residual"),
    label(seen(halfway), "e", "residual strong", [11, -7]),
    arrow(origin, seen(target), "data"),
    label(seen(target), "y", "data strong", [2, -14]),
    label(seen(at), "Xβ", "fit strong", seen(at)[0] < 3.9 ? [26, 0] : [0, 23]),
    point(origin, "ink", 3),
    label(seen([-0.4, 0]), "0"),
  ];
}

export default function mount(stage) {
  const figure = new Figure(stage, { at: [7, 1.5], ...data.projection }, derive);
  const plot = new Plot(figure, {
    description: "The vector y above the plane of the two columns, and a residual up to it from Xβ",
    x: { range: [-5.3, 5.3] },
    y: { range: [-HALF_HEIGHT, HALF_HEIGHT] },
    marks,
  });
  legend(plot, [dash("muted"), "columns 1 and 2 of X"]);
  plot.panel.classList.add("ix-turnable");
  onDrag(plot.picture, () => {
    const { turn, tilt } = figure.state;
    return ([right, down]) =>
      figure.set({ turn: clamp(turn + right / 2, TURN), tilt: clamp(tilt + down / 2, TILT) });
  });
  handle(plot, "at", {
    label: "The prediction Xβ",
    describe: (at) => pair(onFloor(at), 2),
    ranges: FLOOR,
    steps: [0.1, 0.1],
    magnet: foot,
    toPlot,
    fromPlot: toFloor,
  });
  slider(figure, "turn", { label: "Turn", range: TURN, step: 5, format: degrees });
  slider(figure, "tilt", { label: "Tilt", range: TILT, step: 5, format: degrees });
  button(figure, "Go to the nearest point", () => ({ at: foot }));
  readout(
    figure,
    [
      { label: "β", value: (s) => s.beta, format: (v) => pair(v, 2) },
      {
        label: "Squared error",
        value: (s) => algebra.dot(s.e, s.e),
        format: (v) => fixed(v, 2),
        main: true,
      },
      { label: "Xᵀe", value: (s) => algebra.transposeTimes(X, s.e), format: (v) => pair(v, 1) },
    ],
    ({ nearest }) =>
      nearest
        ? "The residual is at right angles to both columns, and as short as it can be."
        : "The residual is not at right angles to the plane. Drag the ring to the cross below y.",
  );
}

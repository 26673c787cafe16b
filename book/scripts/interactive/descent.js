// Gradient descent on the ten men's squared error. The step size decides whether it converges.

import data from "./data.json" with { type: "json" };
import { eigen, gradient, minus, squaredError, times } from "./shared/algebra.js";
import { slider } from "./shared/controls.js";
import { Figure } from "./shared/figure.js";
import { line, point } from "./shared/marks.js";
import * as men from "./shared/men.js";
import { fixed, powerOfTen, scientific, steps } from "./shared/numbers.js";
import { Plot } from "./shared/plot.js";
import { readout } from "./shared/readout.js";

const { start, steps: STEPS } = data.descent;
const LIMIT = 1 / eigen(men.X).largest;

function derive({ from, eta }) {
  const path = [from];
  while (path.length <= STEPS) {
    const beta = path.at(-1);
    path.push(minus(beta, times(eta, gradient(men.X, men.weight, beta))));
  }
  return { path, errors: path.map((beta) => squaredError(men.X, men.weight, beta)) };
}

const trail = (points) => [
  line(points, "fit thin"),
  points.map((at) => point(at, "fit plain", 2.2)),
];

// Rounding can leave an excess of 0, which has no logarithm. The floor is below the plot.
const logExcess = (error) => Math.log10(Math.max(error - men.leastError, 1e-9));

function remark({ eta, from }) {
  if (from === men.best) return "It starts at the minimum, so it stays there: the gradient is 0.";
  if (eta > LIMIT) return "It diverges: each step overshoots the valley by more than the last.";
  if (eta > LIMIT / 2) return "It zigzags: each step overshoots the valley, but by less each time.";
  if (eta > LIMIT / 4) return "It settles: no step overshoots the valley.";
  return "It creeps: each step is safe, but too short to get far along the valley.";
}

export default function mount(stage) {
  const figure = new Figure(stage, { from: start, eta: 0.001 }, derive);
  const map = new Plot(figure, {
    description: "The path of gradient descent over the contours of the squared error",
    ...men.surfaceAxes,
    marks: ({ path }) => [men.surface, trail(path)],
  });
  men.surfaceHandle(map, "from", "The starting point");
  new Plot(figure, {
    description: "How far the squared error is above its least value, step by step",
    x: { range: [-0.5, STEPS + 0.5], ticks: steps(0, STEPS, 10), label: "Step" },
    y: {
      range: [-2, 8],
      ticks: steps(-2, 8, 2),
      format: powerOfTen,
      label: "S above its least value",
    },
    height: men.surfaceHeight,
    marks: ({ errors }) => trail(errors.map((error, step) => [step, logExcess(error)])),
  });
  slider(figure, "eta", {
    label: "Step size η",
    range: [0.0005, 0.012],
    step: 0.0001,
    format: (eta) => fixed(eta, 4),
  });
  readout(
    figure,
    [
      {
        label: `S after ${STEPS} steps`,
        value: (s) => s.errors.at(-1),
        format: (error) => (error < 1e5 ? fixed(error, 1) : scientific(error)),
        main: true,
      },
      { label: "Least possible S", value: () => men.leastError, format: (v) => fixed(v, 1) },
      { label: "Limit on η", value: () => LIMIT, format: (v) => fixed(v, 5) },
    ],
    remark,
  );
}

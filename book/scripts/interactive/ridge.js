// Ridge regression on the drivers: the coefficients shrink, and the held-out error falls, then rises.

import data from "./model-choice.json" with { type: "json" };
import { dot, fit, mean, norm, variance } from "./shared/algebra.js";
import { slider } from "./shared/controls.js";
import { Figure } from "./shared/figure.js";
import { dash, line, point } from "./shared/marks.js";
import { fixed, powerOfTen, steps, zip } from "./shared/numbers.js";
import { legend, Plot } from "./shared/plot.js";
import { readout } from "./shared/readout.js";

const { position, ...measurements } = data.seats;
const ROWS = position.map((_, i) => i);
const PER_DECADE = 10; // the slider's steps in each power of ten
const NOTCHES = steps(-2 * PER_DECADE, 3 * PER_DECADE);
const POWERS = NOTCHES.map((notch) => notch / PER_DECADE);
const STYLES = { height: "data", in_shoes: "data dashed" };
const penaltyAxis = { range: [-2.1, 3.1], ticks: steps(-2, 3), format: powerOfTen, label: "α" };
const onePlace = (value) => fixed(value, 1);
const height = () => 200;

/** Standardises and fits with these rows alone. `error` then takes any row. */
function ridge(rows, alpha) {
  const pick = (column) => rows.map((i) => column[i]);
  const Z = Object.values(measurements).map((column) => {
    const [centre, spread] = [mean(pick(column)), Math.sqrt(variance(pick(column)))];
    return column.map((value) => (value - centre) / spread);
  });
  const offset = mean(pick(position));
  const y = position.map((value) => value - offset);
  // The penalty, written as one extra row for each coefficient.
  const A = Z.map((column, j) => [...pick(column), ...Z.map((_, k) => Math.sqrt(alpha) * (j === k))]);
  const beta = fit(A, [...pick(y), ...Z.map(() => 0)]);
  return { beta, error: (i) => y[i] - dot(beta, Z.map((column) => column[i])) };
}

function assess(power) {
  const rmse = (error) => norm(ROWS.map(error)) / Math.sqrt(ROWS.length);
  const whole = ridge(ROWS, 10 ** power);
  const without = steps(0, Math.max(...data.folds)).map((fold) =>
    ridge(ROWS.filter((i) => data.folds[i] !== fold), 10 ** power),
  );
  const validated = rmse((i) => without[data.folds[i]].error(i));
  return { power, beta: whole.beta, training: rmse(whole.error), validated };
}

export default function mount(stage) {
  const fits = POWERS.map(assess);
  const best = fits.reduce((a, b) => (b.validated < a.validated ? b : a));
  const graph = (value, style) => line(zip(POWERS, fits.map(value)), style);

  const figure = new Figure(stage, { notch: -PER_DECADE }, ({ notch }) => fits[NOTCHES.indexOf(notch)]);
  const paths = new Plot(figure, {
    description: "The eight coefficients against the penalty. All tend to zero as it grows",
    x: penaltyAxis,
    y: { range: [-31, 14], ticks: steps(-30, 10, 10), label: "Coefficient" },
    height,
    marks: ({ power, beta }) => [
      Object.keys(measurements).map((name, j) => graph((each) => each.beta[j], STYLES[name] ?? "muted thin")),
      beta.map((value) => point([power, value], "ink", 3.5)),
    ],
  });
  legend(
    paths,
    [dash(STYLES.height), "height"],
    [dash(STYLES.in_shoes), "in shoes"],
    [dash("muted thin"), "others"],
  );
  const errors = new Plot(figure, {
    description: "The training error and the cross-validation error against the penalty",
    x: penaltyAxis,
    y: { range: [30, 56], ticks: steps(30, 55, 5), label: "RMSE (mm)" },
    height,
    marks: ({ power, training, validated }) => [
      graph((each) => each.training, "ink dashed"),
      graph((each) => each.validated, "fit"),
      point([power, training], "ink"),
      point([power, validated], "fit", 6),
    ],
  });
  legend(errors, [dash("ink dashed"), "training"], [dash("fit"), "cross-validation"]);
  slider(figure, "notch", {
    label: "Penalty, α",
    range: [NOTCHES[0], NOTCHES.at(-1)],
    step: 1,
    format: (notch) => fixed(10 ** (notch / PER_DECADE), Math.max(0, 1 - Math.floor(notch / PER_DECADE))),
  });
  readout(
    figure,
    [
      { label: "Length of β", value: (s) => norm(s.beta), format: onePlace },
      { label: "Training RMSE", value: (s) => s.training, format: onePlace },
      { label: "5-fold RMSE", value: (s) => s.validated, format: onePlace, main: true },
    ],
    ({ power }) => {
      if (power === best.power) return "This penalty has the least cross-validation error.";
      return `A ${power < best.power ? "larger" : "smaller"} penalty predicts the held-out drivers better.`;
    },
  );
}

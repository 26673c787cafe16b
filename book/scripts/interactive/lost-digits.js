// Two nearly parallel columns, solved in the browser in float64 by two methods.

import data from "./data.json" with { type: "json" };
import * as algebra from "./shared/algebra.js";
import { slider } from "./shared/controls.js";
import { Figure } from "./shared/figure.js";
import { dash, diamond, line, point } from "./shared/marks.js";
import { clamp, fixed, powerOfTen, scientific, steps } from "./shared/numbers.js";
import { legend, Plot } from "./shared/plot.js";
import { readout } from "./shared/readout.js";

const { column, nudge, beta: truth, smallestPower } = data.lostDigits;
const STEP = 0.5;
const MOST_DIGITS = 15;

/** Gaussian elimination on XᵀXβ = Xᵀy. Null where rounding has made XᵀX singular. */
function byNormalEquations(X, y) {
  const [[a, b], [, c]] = algebra.gram(X);
  const [p, q] = algebra.transposeTimes(X, y);
  const pivot = c - (b / a) * b;
  if (pivot === 0) return null;
  const second = (q - (b / a) * p) / pivot;
  return [(p - b * second) / a, second];
}

/** Computed from R, because forming XᵀX would round its small eigenvalue away. */
function conditionNumber(X) {
  const { R } = algebra.qr(X);
  return algebra.eigen(X).largest / (R[0][0] * R[1][1]);
}

function digits(beta) {
  if (beta === null) return 0;
  const worst = Math.max(...beta.map((value, j) => Math.abs(value / truth[j] - 1)));
  return clamp(-Math.log10(worst), [0, MOST_DIGITS]);
}

/** The gap between the columns is 10 to the power of minus `closeness`. */
function solve({ closeness }) {
  const X = [column, algebra.plus(column, algebra.times(10 ** -closeness, nudge))];
  const y = algebra.predict(X, truth);
  return { kappa: conditionNumber(X), normal: byNormalEquations(X, y), qr: algebra.fit(X, y) };
}

const sweep = steps(0, -smallestPower, STEP).map((closeness) => solve({ closeness }));
const place = (solved, method) => [Math.log10(solved.kappa), digits(solved[method])];

const inFull = (value) => value.toPrecision(MOST_DIGITS).replace("-", "−");

/** β₁, struck through from the first digit that differs from the true value. */
function struck(beta) {
  if (beta === null) return "none: XᵀX is singular";
  const [text, right] = [inFull(beta[0]), inFull(truth[0])];
  const wrong = [...text].findIndex((character, i) => character !== right[i]);
  return wrong < 0 ? text : `${text.slice(0, wrong)}<s>${text.slice(wrong)}</s>`;
}

export default function mount(stage) {
  const figure = new Figure(stage, { closeness: 4 }, solve);
  const plot = new Plot(figure, {
    description: "Correct digits against the condition number, for QR and the normal equations",
    x: {
      range: [-0.3, 14.7],
      ticks: steps(0, 14, 2),
      format: powerOfTen,
      label: "Condition number κ(X)",
    },
    y: { range: [-0.8, 16], ticks: steps(0, 15, 5), label: "Correct digits" },
    height: (width) => Math.min(260, 0.7 * width),
    marks: (state) => [
      line([[Math.log10(state.kappa), -1], [Math.log10(state.kappa), 16]], "muted thin"),
      line(sweep.map((solved) => place(solved, "qr")), "data"),
      line(sweep.map((solved) => place(solved, "normal")), "residual dashed"),
      diamond(place(state, "normal"), "residual"),
      point(place(state, "qr"), "data", 5.5),
    ],
  });
  legend(plot, [dash("data"), "QR"], [dash("residual dashed"), "normal equations"]);
  slider(figure, "closeness", {
    label: "Gap between the columns",
    range: [0, -smallestPower],
    step: STEP,
    format: (closeness) => scientific(10 ** -closeness),
  });
  const onePlace = (value) => fixed(value, 1);
  readout(
    figure,
    [
      { label: "κ(X)", value: (s) => s.kappa, format: scientific },
      { label: "Digits, QR", value: (s) => digits(s.qr), format: onePlace, main: true },
      { label: "Digits, normal", value: (s) => digits(s.normal), format: onePlace, main: true },
      { label: "β₁ by QR", value: (s) => s.qr, format: struck, wide: true },
      { label: "β₁ by the normal equations", value: (s) => s.normal, format: struck, wide: true },
    ],
    () => `The true β₁ is ${inFull(truth[0])}. Wrong digits are struck through.`,
  );
}

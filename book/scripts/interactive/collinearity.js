// As the angle between two columns shrinks, very different coefficients fit almost equally well.

import data from "./data.json" with { type: "json" };
import { eigen, plus, predict, squaredError } from "./shared/algebra.js";
import { contours } from "./shared/contours.js";
import { slider } from "./shared/controls.js";
import { Figure } from "./shared/figure.js";
import { arrow, diamond, label, line, point } from "./shared/marks.js";
import { fixed, pair, radians, steps } from "./shared/numbers.js";
import { Plot } from "./shared/plot.js";
import { readout } from "./shared/readout.js";

const { best, rival } = data.collinearity;
const RISES = steps(1, 7).map((ring) => (0.4 * ring) ** 2);

function derive({ angle }) {
  const X = [[1, 0, 0], [Math.cos(radians(angle)), Math.sin(radians(angle)), 0]];
  return { X, y: plus(predict(X, best), [0, 0, 1]), ...eigen(X) };
}

function columnMarks({ X }) {
  const [first, second] = X;
  const [fitted, other] = [predict(X, best), predict(X, rival)];
  return [
    line([second, fitted, first, other], "muted thin dashed"),
    line([fitted, other], "residual"),
    X.map((column) => arrow([0, 0], column, "data")),
    label(first, "column 1", "data", [-34, 17]),
    label(second, "column 2", "data", [0, -15]),
    diamond(other, "residual"),
    point(fitted, "fit"),
    label(fitted, `β = ${pair(best, 0)}`, "fit", [8, -18]),
    label(other, `β = ${pair(rival, 0)}`, "residual", [0, 21]),
  ];
}

const surfaceMarks = ({ X, angle }) => [
  contours(X, best, RISES),
  angle === 0 && line([[-2, 4], [4, -2]], "fit"),
  diamond(rival, "residual"),
  point(best, "fit"),
  label(best, pair(best, 0), "fit start", [9, -9]),
  label(rival, pair(rival, 0), "residual start", [11, -9]),
];

function remark({ angle }) {
  if (angle === 0) return "An eigenvalue is 0. Every β with β₁ + β₂ = 2 is a best fit.";
  if (angle <= 20) return "The best fit is still unique, but a very different β is almost as good.";
  return "Both eigenvalues are positive: a bowl with one lowest point.";
}

export default function mount(stage) {
  const figure = new Figure(stage, { angle: 60 }, derive);
  new Plot(figure, {
    description: "Two columns as arrows, and the predictions of two sets of coefficients",
    x: { range: [-0.35, 2.45] },
    y: { range: [-0.35, 1.35], label: "The columns, and two predictions Xβ" },
    marks: columnMarks,
  });
  new Plot(figure, {
    description: "Contours of the squared error, which stretch as the columns swing together",
    x: { range: [-2, 4], ticks: steps(-2, 4), label: "β₁" },
    y: { range: [-1, 3], ticks: steps(-1, 3), label: "β₂" },
    marks: surfaceMarks,
  });
  slider(figure, "angle", {
    label: "Angle between the columns",
    range: [0, 90],
    step: 1,
    format: (angle) => `${angle}°`,
  });
  readout(
    figure,
    [
      ...[best, rival].map((beta) => ({
        label: `S at ${pair(beta, 0)}`,
        value: ({ X, y }) => squaredError(X, y, beta),
        format: (v) => fixed(v, 4),
      })),
      {
        label: "Eigenvalues of XᵀX",
        value: (s) => [s.largest, s.smallest],
        format: (values) => values.map((v) => fixed(v, 4)).join(" and "),
        main: true,
        wide: true,
      },
    ],
    remark,
  );
}

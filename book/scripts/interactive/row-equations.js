// y = Xβ + e written out. Each row is one item's equation, and one β must serve all three.

import data from "./data.json" with { type: "json" };
import { predict, residuals, squaredError } from "./shared/algebra.js";
import { choice, slider } from "./shared/controls.js";
import { element } from "./shared/element.js";
import { Figure } from "./shared/figure.js";
import { dash, diamond, label, line, point, rectangle } from "./shared/marks.js";
import { clamp, fixed, steps } from "./shared/numbers.js";
import { legend, Plot } from "./shared/plot.js";
import { readout } from "./shared/readout.js";

const { columns: X, y } = data.threeRows;
const SHOWN = [-3.6, 9.6];

/** Every number in the equations is a count of sixths. As fractions they add up exactly. */
function fraction(value) {
  const denominator = [1, 2, 3, 6].find((d) => Math.round(6 * value) % (6 / d) === 0);
  return fixed(value * denominator) + (denominator > 1 ? `/${denominator}` : "");
}

function derive({ beta1, beta2 }) {
  const beta = [beta1, beta2];
  return { beta, predicted: predict(X, beta), e: residuals(X, y, beta) };
}

function matrix(name, style, rows, isLit) {
  const lines = rows.map((row, i) => {
    const cells = row.map((cell) => `<span>${cell}</span>`).join("");
    const pickable = rows.length === y.length ? `data-row="${i}"` : ""; // not the rows of β
    return `<div class="${isLit(i) ? "ix-lit" : ""}" ${pickable}>${cells}</div>`;
  });
  return `<div class="ix-matrix ${style}"><i>${name}</i><div>${lines.join("")}</div></div>`;
}

function equations({ row, beta, e }) {
  const chosen = (i) => i === row;
  const column = (values) => values.map((value) => [fraction(value)]);
  const factor = (value) => fraction(value).replace(/^−.*/, "($&)");
  const products = X.map((x, j) => `${x[row]} × ${factor(beta[j])}`).join(" + ");
  return `<div class="ix-matrices">
    ${matrix("y", "", y.map((value) => [value]), chosen)} =
    ${matrix("X", "", y.map((_, i) => X.map((x) => x[i])), chosen)}
    ${matrix("β", "ix-fractions", column(beta), () => true)} +
    ${matrix("e", "ix-fractions", column(e), chosen)}
    </div><p class="ix-lit">${y[row]} = ${products} + ${factor(e[row])}</p>`;
}

function rowMarks(predicted, i) {
  const level = -1 - i;
  const shown = clamp(predicted, SHOWN);
  return [
    line([[shown, level], [y[i], level]], "residual"),
    shown === predicted
      ? diamond([shown, level], "fit")
      : label([shown, level], shown > 0 ? "»" : "«", "fit strong"),
    point([y[i], level], "data"),
  ];
}

function remark({ e }) {
  const exact = e.filter((residual) => Math.abs(residual) < 1e-9).length;
  return [
    "This β predicts none of the three rows exactly.",
    "This β predicts one of the three rows exactly.",
    "This β predicts two rows exactly. No β manages all three.",
  ][exact];
}

export default function mount(stage) {
  const figure = new Figure(stage, { row: 0, beta1: 1, beta2: 0 }, derive);
  const written = figure.panels.appendChild(element("div", { class: "ix-equations" }));
  figure.watch((state) => (written.innerHTML = equations(state)));
  written.addEventListener("click", ({ target }) => {
    const picked = target.closest("[data-row]");
    if (picked) figure.set({ row: Number(picked.dataset.row) });
  });
  const plot = new Plot(figure, {
    description: "For each row, the observed and predicted values, joined by the residual",
    x: { range: [-4, 10], ticks: steps(-2, 8, 2) },
    y: { range: [-3.5, -0.5], ticks: [-1, -2, -3], format: (level) => `row ${-level}` },
    height: () => 120,
    marks: ({ row, predicted }) => [
      rectangle([-4, -1.4 - row], [10, -0.6 - row], "lit"),
      predicted.map(rowMarks),
    ],
  });
  legend(
    plot,
    [point([0, 0], "data"), "observed"],
    [diamond([0, 0], "fit"), "predicted"],
    [dash("residual"), "residual"],
  );
  choice(figure, "row", { label: "Row to follow", options: ["Row 1", "Row 2", "Row 3"] });
  slider(figure, "beta1", { label: "β₁", range: [-1, 5], step: 1 / 6, format: fraction });
  slider(figure, "beta2", { label: "β₂", range: [-2, 2], step: 1 / 6, format: fraction });
  readout(
    figure,
    [
      { label: "Row's prediction", value: (s) => s.predicted[s.row], format: fraction },
      { label: "Row's residual", value: (s) => s.e[s.row], format: fraction },
      {
        label: "Squared error",
        value: (s) => squaredError(X, y, s.beta),
        format: (error) => fixed(error, 2),
        main: true,
      },
    ],
    remark,
  );
}

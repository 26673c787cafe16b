// Without an interaction term the two lines are parallel, and the saving is the same in any weather.

import data from "./model-choice.json" with { type: "json" };
import { fit, squaredError, withOffset } from "./shared/algebra.js";
import { choice, slider } from "./shared/controls.js";
import { Figure } from "./shared/figure.js";
import { line, point, straightLine } from "./shared/marks.js";
import { fixed, steps } from "./shared/numbers.js";
import { legend, Plot } from "./shared/plot.js";
import { readout } from "./shared/readout.js";

const { temperature: x, insulated: z, gas } = data.insulation;
const ADDITIVE = [...withOffset(x), z];
const MODELS = [ADDITIVE, [...ADDITIVE, x.map((degrees, i) => degrees * z[i])]];
const twoPlaces = (value) => fixed(value, 2);
const week = (at, insulated) => point(at, insulated ? "fit hollow" : "data", insulated ? 3.5 : 4.5);

function derive({ model, temperature }) {
  const beta = fit(MODELS[model], gas);
  const [offset, slope, step, interaction = 0] = beta;
  const lines = [[offset, slope], [offset + step, slope + interaction]];
  const [before, after] = lines.map(([a, b]) => a + b * temperature);
  return { lines, before, after, error: squaredError(MODELS[model], gas, beta) };
}

export default function mount(stage) {
  const figure = new Figure(stage, { model: 0, temperature: 2 }, derive);
  const plot = new Plot(figure, {
    description: "Weekly gas against temperature, with a line for before insulation and one for after",
    x: { range: [-1.5, 10.8], ticks: steps(0, 10, 2), label: "Temperature outside (°C)" },
    y: { range: [1, 7.6], ticks: steps(2, 6, 2), label: "Gas (thousands of cubic feet)" },
    height: (width) => Math.min(280, 0.8 * width),
    marks: ({ lines, before, after, temperature }) => [
      straightLine(lines[0], "data"),
      straightLine(lines[1], "fit"),
      x.map((degrees, i) => week([degrees, gas[i]], z[i])),
      line([[temperature, before], [temperature, after]], "ink"),
    ],
  });
  legend(
    plot,
    [week([0, 0], false), "before"],
    [week([0, 0], true), "after"],
    [line([[0, -8], [0, 8]], "ink"), "saving"],
  );
  choice(figure, "model", { label: "Model", options: ["Additive", "With the interaction term"] });
  slider(figure, "temperature", {
    label: "Temperature",
    range: [0, 10],
    step: 0.5,
    format: (degrees) => `${fixed(degrees, 1)} °C`,
  });
  readout(
    figure,
    [
      { label: "Before", value: (s) => s.before, format: twoPlaces },
      { label: "After", value: (s) => s.after, format: twoPlaces },
      { label: "Saving", value: (s) => s.before - s.after, format: twoPlaces, main: true },
      { label: "Squared error", value: (s) => s.error, format: twoPlaces },
    ],
    ({ lines: [[, before], [, after]], model }) =>
      model === 0
        ? `Both lines have the slope ${fixed(before, 3)}.`
        : `The slope is ${fixed(before, 3)} before, and ${fixed(after, 3)} after.`,
  );
}

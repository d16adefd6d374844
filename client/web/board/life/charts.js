// Charts of a world's history and of its genes.
import { element } from "../../dom.js";
import { svg } from "../widgets.js";

/** @typedef {import("../scene.js").Scene} Scene */

const HUNDREDTHS = 5,
  POINTS_MAX = 160,
  GENE_SIGNS = "↑↗→↘↓↙←↖";

/**
 * A statistic in the newest row, or another, or NaN if it has no value.
 * @param {Scene} scene
 * @param {string} name
 */
export function statistic(scene, name, row = scene.view.history.at(-1)) {
  const column = scene.column(name),
    value = row?.[column?.index ?? -1] ?? -1;
  return value < 0 ? NaN : column?.format === HUNDREDTHS ? value / 100 : value;
}

/** @param {string} name @param {number} value */
export function figure(name, value) {
  if (Number.isNaN(value)) return "–";
  return name.endsWith("vigilance")
    ? `${Math.round(value * 100)}%`
    : value.toLocaleString("en", { maximumFractionDigits: value < 100 ? 1 : 0 });
}

/**
 * An even sample of the latest rows, which ends with the newest.
 * @param {Scene} scene
 * @param {number} eras
 */
function sample({ view: { history } }, eras) {
  const first = Math.max(history.length - eras, 0),
    stride = Math.ceil((history.length - first) / POINTS_MAX);
  const rows = [];
  for (let i = first - (first % stride); i < history.length - 1; i += stride) rows.push(history[i]);
  return [...rows, ...history.slice(-1)];
}

/** @type {(points: number[][], paint: string, classes: string) => SVGElement} */
const line = (points, paint, classes) =>
  svg("polyline", {
    class: classes,
    color: `var(${paint})`,
    points: points
      .filter(([x, y]) => x + y >= 0)
      .map(([x, y]) => `${(x * 100).toFixed(1)},${(100 - y * 100).toFixed(1)}`)
      .join(" "),
  });

/** @type {(title: string, value: string, foot: string, ...lines: SVGElement[]) => HTMLElement} */
const frame = (title, value, foot, ...lines) =>
  element(
    "figure",
    "b-chart",
    element("figcaption", "", element("span", "", title), element("b", "", value)),
    svg(
      "svg",
      { viewBox: "0 -4 100 106", preserveAspectRatio: "none", "aria-hidden": true },
      ...lines,
    ),
    element("small", "", foot),
  );

/**
 * The first line is solid, and the second dashed.
 * @param {Scene} scene
 * @param {string} title
 * @param {[string, string][]} series Columns and paints.
 */
export function chart(scene, title, series, eras = Infinity) {
  const rows = sample(scene, eras),
    values = series.map(([name]) => rows.map(row => statistic(scene, name, row)));
  const top = Math.max(0, ...values.flat().filter(value => value >= 0));
  const lines = values.map(each =>
    each.map((value, at) => [at / Math.max(rows.length - 1, 1), value / (top || 1)]),
  );
  return frame(
    title,
    series.map(([name]) => figure(name, statistic(scene, name))).join(" / "),
    `peak ${figure(series[0][0], top)}${rows[0]?.[0] ? ` since era ${rows[0][0]}` : ""}`,
    line(
      [[lines[0].find(([, y]) => y >= 0)?.[0] ?? 0, 0], ...lines[0], [1, 0]],
      series[0][1],
      "b-area",
    ),
    ...lines.map((points, i) => line(points, series[i][1], i ? "b-dashed" : "")),
  );
}

/**
 * Predators against their prey, which goes round as each follows the other.
 * @param {Scene} scene
 * @param {string} world
 */
export function cycle(scene, world) {
  const rows = sample(scene, 450),
    [across, up] = ["animals", "predators"].map(name => {
      const values = rows.map(row => statistic(scene, world + name, row)),
        low = Math.min(...values);
      const range = Math.max(...values) - low || 1;
      return values.map(value => (value - low) / range);
    });
  const points = across.map((x, i) => [x, up[i]]);
  return frame(
    "Cycle",
    "",
    "→ prey, ↑ predators",
    line(points, "--edge", ""),
    line(points.slice(-12), "--danger", "b-bold"),
  );
}

/**
 * How many genes of each value some genomes have.
 * @param {string} title
 * @param {number[]} genomes
 */
export function genes(title, genomes) {
  const counts = [...GENE_SIGNS].map((_, gene) =>
    genomes.reduce((sum, genome) => sum + (Math.floor(genome / 64 ** gene) % 64), 0),
  );
  const most = Math.max(...counts, 1);
  return element(
    "figure",
    "b-chart",
    element("figcaption", "", title),
    svg(
      "svg",
      {
        viewBox: "0 0 8 1",
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": counts.join(", "),
      },
      ...counts.map((count, gene) =>
        svg("rect", {
          x: gene + 0.15,
          y: 1 - count / most,
          width: 0.7,
          height: 1,
          fill: gene % 4 ? "var(--edge)" : "var(--accent)",
        }),
      ),
    ),
    element("small", "b-signs", ...[...GENE_SIGNS].map(sign => element("span", "", sign))),
  );
}

// The Plots tab: energy, momentum and the time of each stage, over the last few hundred steps.

import type { Statistics, Totals } from "hazumi";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { element, find } from "../common/dom.ts";
import { short } from "../common/numbers.ts";
import { marks } from "../drawing/palette.ts";
import type { Run } from "../simulation/run.ts";
import type { Display } from "../viewer/player.ts";
import { stages } from "./stages.ts";

const shownSteps = 600;
const keptSteps = 20 * shownSteps;
/** Browsers round their clocks to 0.1 ms or more, so the times are a running mean of about this many steps. */
const smoothingSteps = 15;

type Sample = Totals & Pick<Statistics, "times"> & { time: number };
type Curve = [label: string, color: string, read: (sample: Sample) => number];

const charts: Record<string, Curve[]> = {
  "Energy, J": [
    ["Kinetic", marks.red, (sample) => sample.kineticEnergy],
    ["Potential", marks.blue, (sample) => sample.potentialEnergy],
    ["Total", marks.ink, (sample) => sample.kineticEnergy + sample.potentialEnergy],
  ],
  "Momentum, kg m/s": [
    ["x", marks.red, (sample) => sample.momentum[0]],
    ["y", marks.green, (sample) => sample.momentum[1]],
    ["z", marks.blue, (sample) => sample.momentum[2]],
  ],
  "Time in each stage, ms": stages.map(({ key, name, color }) => [name, color, (sample) => sample.times[key]]),
};

export class Plots implements Display {
  private readonly panel = find("#plots");
  /** By step. One of a future that was given up is replaced before it can be shown. */
  private readonly samples = new Map<number, Sample>();
  private plots: [uPlot, Curve[]][] | undefined;

  onRun(run: Run): void {
    this.samples.clear();
    this.onStep(run);
  }

  onStep({ world }: Run): void {
    const step = world.stepCount();
    const { times } = world.statistics();
    const before = this.samples.get(step - 1)?.times ?? times;
    const weight = 1 / Math.min(Math.max(step, 1), smoothingSteps);
    for (const { key } of stages) times[key] = before[key] + (times[key] - before[key]) * weight;
    this.samples.set(step, { time: world.time(), times, ...world.totals() });
    if (this.samples.size > keptSteps) this.samples.delete(this.samples.keys().next().value ?? 0);
  }

  onFrame({ world }: Run): void {
    if (!this.panel.offsetParent) return;
    // The present is read afresh, as time may have been wound back beyond the samples, or a setting changed.
    const now = world.stepCount();
    const present = {
      times: world.statistics().times,
      ...this.samples.get(now),
      time: world.time(),
      ...world.totals(),
    };
    const past = Array.from({ length: shownSteps }, (_, index) => this.samples.get(now - shownSteps + index) ?? []);
    const samples = [...past.flat(), present];
    const times = samples.map((sample) => sample.time);
    const width = this.panel.clientWidth - 36;
    this.plots ??= Object.entries(charts).map(([title, curves]) => [this.createPlot(title, curves, width), curves]);
    for (const [plot, curves] of this.plots) {
      if (plot.width !== width) plot.setSize({ width, height: plot.height });
      plot.setData([times, ...curves.map(([, , read]) => samples.map(read))]);
      plot.setLegend({ idx: plot.cursor.idx ?? samples.length - 1 });
    }
  }

  private createPlot(title: string, curves: Curve[], width: number): uPlot {
    const axis = { stroke: "#666772", font: "11px Inter, system-ui, sans-serif", ticks: { show: false }, gap: 4 };
    const grid = { stroke: "#e2dbcd", width: 1 };
    const series = curves.map(([label, stroke]): uPlot.Series => {
      // Away from the pointer, the legend gives the latest value.
      const value = (plot: uPlot, at: number | null, index: number) => short(at ?? plot.data[index]?.at(-1) ?? 0);
      return { label, stroke, width: 1.5, points: { show: false }, value };
    });
    this.panel.append(element("h2", {}, title));
    const options: uPlot.Options = {
      width,
      height: 132,
      padding: [10, 10, 0, 0],
      scales: { x: { time: false, range: (_, min, max) => [min, Math.max(max, min + 1)] } },
      cursor: { y: false, drag: { x: false } },
      legend: { markers: { width: 0, fill: (_, index) => curves[index - 1]?.[1] ?? "" } },
      axes: [
        { ...axis, grid, size: 22, values: (_, ticks) => ticks.map((tick) => `${short(tick)} s`) },
        { ...axis, grid, size: 44, space: 24, values: (_, ticks) => ticks.map(short) },
      ],
      series: [{}, ...series],
    };
    return new uPlot(options, [], this.panel);
  }
}

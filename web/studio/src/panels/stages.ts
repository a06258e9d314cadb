// The stages of a step, in order.

import type { StepTimes } from "hazumi";
import { marks } from "../drawing/palette.ts";

export const stages: { key: keyof StepTimes; name: string; color: string }[] = [
  { key: "forces", name: "Forces", color: marks.teal },
  { key: "broadPhase", name: "Broad phase", color: marks.blue },
  { key: "narrowPhase", name: "Narrow phase", color: marks.ink },
  { key: "impacts", name: "Impacts", color: marks.red },
  { key: "solver", name: "Solver", color: marks.orange },
  { key: "finish", name: "Finish", color: marks.purple },
];

import type { Skill } from "../../library";
import { skillRule } from "../rule";

export const dependencyCycle = skillRule({
  id: "dependency-cycle",
  severity: "warning",
  fix: "Move the shared steps into one skill or reference file, so that loading goes one way.",
  alsoCommands: true,
  *check(skill) {
    const cameFrom = new Map<Skill, Skill>();
    const queue = [skill];
    for (const current of queue)
      for (const { target, kind } of current.links) {
        if (kind !== "loads" || cameFrom.has(target)) continue;
        cameFrom.set(target, current);
        if (target !== skill) queue.push(target);
      }
    const cycle: Skill[] = [];
    for (let at = cameFrom.get(skill); at && at !== skill; at = cameFrom.get(at)) cycle.unshift(at);
    if (cycle.length === 0) return;
    const names = [skill, ...cycle, skill].map(({ record }) => record.invocation);
    yield {
      line: skill.links.find(({ target }) => target === cycle[0])?.line,
      message: `These skills load each other in a circle: ${names.join(" → ")}.`,
    };
  },
});

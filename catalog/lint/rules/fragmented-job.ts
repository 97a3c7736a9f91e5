import { posix } from "node:path";
import { groupBy } from "@/core/collections";
import { counted } from "@/core/wording";
import type { Skill } from "../../library";
import type { Rule } from "../rule";
import { folderOf, someOf } from "../skill-facts";

export const fragmentedJob: Rule = {
  id: "fragmented-job",
  severity: "warning",
  fix: "Merge them into one skill with a section for each part.",
  prepare(skills, { thresholds }) {
    const tiny = skills.filter(
      ({ record, resources }) =>
        record.tokens.body < thresholds.tiny_tokens && resources.length === 0 && !record.flags.manual_only,
    );
    const isTiny = new Set(tiny);
    const byName = (position: number) => [
      ...groupBy(
        tiny.filter((skill) => skill.record.name.includes("-")),
        (skill) => `${posix.dirname(folderOf(skill))} ${skill.record.name.split("-").at(position)}`,
      ).values(),
    ];
    const chainFrom = (first: Skill) => {
      const chain = new Set([first]);
      for (const member of chain)
        for (const { target, kind } of member.links)
          if (kind === "loads" && isTiny.has(target)) chain.add(target);
      return [...chain].filter((it) => isTiny.has(it));
    };

    const jobs = new Map<Skill, Skill[]>();
    const taken = new Set<Skill>();
    // One job: they share the first or last word of their names, or one skill loads them all.
    for (const group of [...byName(0), ...byName(-1), ...skills.map(chainFrom)].sort(
      (a, b) => b.length - a.length,
    )) {
      const free = group.filter((skill) => !taken.has(skill));
      if (!free[0] || free.length < thresholds.tiny_skills) continue;
      jobs.set(free[0], free);
      for (const skill of free) taken.add(skill);
    }
    return function* (skill) {
      const names = jobs.get(skill)?.map(({ record }) => record.invocation);
      if (names)
        yield {
          message: `${counted(names.length, "skill")} under ${thresholds.tiny_tokens} tokens each seem to share one job, and each costs a listing entry: ${someOf(names)}.`,
        };
    };
  },
};

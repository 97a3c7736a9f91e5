import { paging } from "@/core/api/common";
import { bundledList, pruneQuery, pruneReport } from "@/core/api/prune";
import { served } from "../served";
import { getBundledSkills } from "./bundled-skills";
import { getPrune } from "./prune";

export const PRUNING_REPORTS = {
  prune: served(getPrune, {
    role: "viewer",
    summary: "A verdict for every skill",
    query: pruneQuery,
    answer: pruneReport,
  }),
  "bundled-skills": served(getBundledSkills, {
    role: "viewer",
    summary: "The skills that come with an agent",
    query: paging,
    answer: bundledList,
  }),
};

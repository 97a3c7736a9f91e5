import { getCases } from "./cases";
import { getContext } from "./context";
import { getErrors } from "./errors";
import { getFeedbackQueue } from "./feedback";
import { getLatency } from "./latency";
import { getPairs } from "./pairs";
import { getPrune } from "./prune";
import { getRejections } from "./rejections";
import { getSkill, getSkills } from "./skills";
import { getSources } from "./sources";
import { getSummary } from "./summary";
import { getTask } from "./task";
import { getTasks } from "./tasks";
import { getTrend } from "./trend";
import { getVersions } from "./versions";
import { getWorkspace } from "./workspace";

/** Every report, by the name under which the worker runs it. */
export const REPORTS = {
  cases: getCases,
  context: getContext,
  errors: getErrors,
  feedback: getFeedbackQueue,
  latency: getLatency,
  pairs: getPairs,
  prune: getPrune,
  rejections: getRejections,
  skill: getSkill,
  skills: getSkills,
  sources: getSources,
  summary: getSummary,
  task: getTask,
  tasks: getTasks,
  trend: getTrend,
  versions: getVersions,
  workspace: getWorkspace,
};

export type ReportName = keyof typeof REPORTS;
export type ReportQuery<Name extends ReportName> = Parameters<(typeof REPORTS)[Name]>[1];
export type ReportAnswer<Name extends ReportName> = ReturnType<(typeof REPORTS)[Name]>;

import { getCases } from "./cases";
import { getCatalogEntry } from "./catalog-entry";
import { getContext } from "./context";
import { getErrors } from "./errors";
import { getFeedbackQueue } from "./feedback";
import { getFindings } from "./findings";
import { getLatency } from "./latency";
import { getPairs } from "./pairs";
import { getPrune } from "./prune";
import { getRejections } from "./rejections";
import { getDiff, getRevision } from "./revisions";
import { getRivals } from "./rivals";
import { getRules } from "./rules";
import { getUnembedded } from "./similarity";
import { getSkill, getSkills } from "./skills";
import { getSources } from "./sources";
import { getSuggestions } from "./suggest";
import { getSummary } from "./summary";
import { getTask } from "./task";
import { getTasks } from "./tasks";
import { getTrend } from "./trend";
import { getVersions } from "./versions";
import { getWorkspace } from "./workspace";

/** Every report, by the name under which the worker runs it. */
export const REPORTS = {
  cases: getCases,
  catalogEntry: getCatalogEntry,
  diff: getDiff,
  findings: getFindings,
  revision: getRevision,
  rules: getRules,
  context: getContext,
  errors: getErrors,
  feedback: getFeedbackQueue,
  latency: getLatency,
  pairs: getPairs,
  prune: getPrune,
  rejections: getRejections,
  rivals: getRivals,
  skill: getSkill,
  skills: getSkills,
  sources: getSources,
  suggest: getSuggestions,
  summary: getSummary,
  task: getTask,
  tasks: getTasks,
  trend: getTrend,
  unembedded: getUnembedded,
  versions: getVersions,
  workspace: getWorkspace,
};

export type ReportName = keyof typeof REPORTS;
export type ReportQuery<Name extends ReportName> = Parameters<(typeof REPORTS)[Name]>[1];
export type ReportAnswer<Name extends ReportName> = ReturnType<(typeof REPORTS)[Name]>;

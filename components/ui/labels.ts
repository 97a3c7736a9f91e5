import type { Scope } from "@/core/api/scanned-skill";
import type { FailureKind, Outcome, Rater, Trigger } from "@/core/events";

export const TRIGGER_LABELS: Record<Trigger, string> = {
  model: "Chosen by the model",
  user: "Typed by a person",
  preload: "Preloaded",
  read: "Read as a file",
};

export const FAILURE_LABELS: Record<FailureKind, string> = {
  unknown: "No such skill",
  refused: "Refused",
  load: "Did not load",
  script: "Script failed",
  other: "Failed",
};

export const OUTCOME_LABELS: Record<Outcome, string> = {
  success: "Finished",
  failure: "Failed",
  interrupted: "Interrupted",
};

export const SCOPE_LABELS: Record<Scope, string> = {
  enterprise: "Enterprise",
  personal: "Personal",
  project: "Project",
  plugin: "Plugin",
  unknown: "Not known",
};

export const RATER_LABELS: Record<Rater, string> = {
  person: "a person",
  agent: "the agent",
  judge: "a judge",
};

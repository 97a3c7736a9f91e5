import { isAutomated } from "../hook/profile";
import { fieldsOf } from "./host-values";
import type { Scope } from "./types";

/** What a client hands down to its sessions, and a session to its tasks. */
export function narrowScope(outer: Scope, given: Scope | undefined): Scope {
  const inner = fieldsOf(given);
  return {
    agent: inner.agent ?? outer.agent,
    agentVersion: inner.agentVersion ?? outer.agentVersion,
    model: inner.model ?? outer.model,
    project: inner.project ?? outer.project,
    user: inner.user ?? outer.user,
    automated: inner.automated ?? outer.automated,
    // Strictly, so that the string "false" from a variable opts nobody in.
    prompts: (inner.prompts ?? outer.prompts) === true,
  };
}

export const scopeOfEnvironment = (): Scope => ({ automated: isAutomated(process.env) || undefined });

export function attributesOf({ agent, agentVersion, model, project, user, automated }: Scope) {
  return { agent, agent_version: agentVersion, model, project, user, automated };
}

import type { SkillFlags } from "@/core/api/scanned-skill";
import { LIMITS, SCAN_LIMITS } from "@/core/limits";
import { CLAUDE_CODE, CODEX } from "../agents";
import { type FrontMatter, readYamlFields, type Value } from "./front-matter";

export function asText(value: Value | undefined, length: number = LIMITS.nameLength): string | null {
  return (typeof value === "string" && value.trim().slice(0, length).toWellFormed()) || null;
}

export function asBoolean(value: Value | undefined): boolean | undefined {
  const text = asText(value) ?? "";
  return /^(?:true|yes|on|1)$/i.test(text) ? true : /^(?:false|no|off|0)$/i.test(text) ? false : undefined;
}

/** Separators inside brackets belong to the item, as in Bash(git add *) and *.{ts,tsx}. */
const WORDS = /(?:\([^()]*\)|\{[^{}]*\}|[^\s,])+/g;
const PHRASES = /(?:\{[^{}]*\}|[^,\n])+/g;

/** A YAML list, or one text of separated items. */
export function asList(value: Value | undefined, items = WORDS): string[] {
  const parts = Array.isArray(value) ? value : (asText(value, LIMITS.pathLength)?.match(items) ?? []);
  return parts.flatMap((part) => asText(part) ?? []).slice(0, SCAN_LIMITS.listLength);
}

const member = (value: Value | undefined, key: string) => (value instanceof Map ? value.get(key) : undefined);

/** A key at the top of the front matter, or else under `metadata`. */
export function fieldOrMetadata({ fields }: FrontMatter, key: string) {
  const metadata = fields.get("metadata");
  const value = member(metadata?.value, key);
  return fields.get(key) ?? (metadata && value !== undefined ? { value, line: metadata.line } : undefined);
}

const OWNER_KEYS = ["owner", "owners", "maintainer", "maintainers", "team", "author", "skill-author"];

export function ownersIn(frontMatter: FrontMatter): string[] {
  const lists = OWNER_KEYS.map((key) => {
    const value = fieldOrMetadata(frontMatter, key)?.value;
    return asList(member(value, "name") ?? value, /^@/.test(asText(value) ?? "") ? WORDS : PHRASES);
  });
  return lists.find((owners) => owners.length > 0) ?? [];
}

/** `codexSettings` is the text of agents/openai.yaml. */
export function flagsOf({ fields, state }: FrontMatter, codexSettings = ""): SkillFlags {
  const value = (key: string) => fields.get(key)?.value;
  const policy = codexSettings ? readYamlFields(codexSettings)?.get("policy")?.value : undefined;
  const manualIn = [
    ...(asBoolean(value("disable-model-invocation")) ? [CLAUDE_CODE] : []),
    ...(asBoolean(member(policy, "allow_implicit_invocation")) === false ? [CODEX] : []),
  ];
  return {
    manual_only: manualIn.length > 0,
    manual_only_in: manualIn,
    user_invocable: asBoolean(value("user-invocable")) ?? true,
    paths: asList(value("paths"), PHRASES),
    fork: asText(value("context")) === "fork",
    agent: asText(value("agent")),
    model: asText(value("model")),
    allowed_tools: asList(value("allowed-tools")),
    disallowed_tools: asList(value("disallowed-tools")),
    hooks: Boolean(value("hooks")),
    front_matter: state,
  };
}

const NO_LISTING = "Which skills were offered";
const NO_VERSIONS = "Versions of skills";
const NO_OUTCOME = "How a task ended";
const NO_LATENCY = "Load latency";

/** What a channel never reports, by agent. docs/otlp.md has the whole table. */
const BLIND_SPOTS: Record<string, string[]> = {
  "claude-code/transcript": ["Load latency in imported history, and of typed loads", "The built-in survey"],
  "claude-code/otlp": [
    NO_LISTING,
    "Sizes and versions of skills",
    "Skill names, unless tool details are on",
    "Preloads, and unknown or manual-only skills",
    NO_OUTCOME,
  ],
  "codex/transcript": [NO_LATENCY, "Which skill led to another"],
  "codex/otlp": [NO_LISTING, NO_VERSIONS, "Subagents and compactions", NO_OUTCOME],
  "gemini/transcript": [NO_LISTING, NO_LATENCY, "Whether a skill was unknown or disabled"],
  "gemini/otlp": ["Skill names, when prompt logging is off", NO_VERSIONS, NO_OUTCOME],
  "opencode/transcript": ["Which skills were offered, in imported history"],
  "opencode/otlp": [NO_VERSIONS, "Subagents and compactions", "The last spans of a headless run"],
};

export const blindSpotsOf = (agent: string, channel: string): string[] =>
  BLIND_SPOTS[`${agent}/${channel}`] ?? [];

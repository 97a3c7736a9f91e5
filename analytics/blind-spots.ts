const NO_LISTING = "Which skills were offered";
const NO_SIZES = "Sizes and versions of skills";

/** What a channel never reports, by agent. docs/otlp.md has the whole table. */
const BLIND_SPOTS: Record<string, string[]> = {
  "claude-code/transcript": ["Load latency in imported history, and of typed loads", "The built-in survey"],
  "claude-code/otlp": [
    NO_LISTING,
    NO_SIZES,
    "Skill names, unless tool details are on",
    "Preloads, and skills that were refused or unknown",
    "The project",
  ],
  "codex/transcript": ["Latency of skills typed with $", "A $name that matches no skill"],
  "codex/otlp": [NO_LISTING, "Versions of skills", "A $name that matches no skill", "The project"],
  "gemini/transcript": [NO_LISTING, "Whether a skill was unknown or disabled"],
  "gemini/otlp": ["Skill names, when prompt logging is off", "Versions of skills", "The project"],
  "opencode/transcript": ["Which skills were offered, in imported history"],
  "opencode/otlp": ["Skills typed as commands", "The last spans of a headless run", "The project"],
};

export const blindSpotsOf = (agent: string, channel: string): string[] =>
  BLIND_SPOTS[`${agent}/${channel}`] ?? [];

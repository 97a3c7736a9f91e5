import type { Scope } from "@/core/api/scanned-skill";

export interface Agent {
  id: string;
  /** Folders of skills within a project, and within the home folder. */
  project: string[];
  personal: string[];
  /** Absolute, without a drive letter. */
  enterprise?: string[];
  /** It looks at the folder's children only, not further down. */
  shallow?: boolean;
  /** Which copy of a name wins, strongest first. Absent where all are listed or the order is not known. */
  precedence?: Scope[];
}

const skillsIn = (...folders: string[]) => folders.map((folder) => `${folder}/skills`);
const ownFolder = (id: string, folder: string): Agent => ({
  id,
  project: skillsIn(folder),
  personal: skillsIn(folder),
});

export const CLAUDE_CODE = "claude-code";
export const CODEX = "codex";

export const AGENTS: Agent[] = [
  {
    ...ownFolder(CLAUDE_CODE, ".claude"),
    enterprise: skillsIn(
      "/etc/claude-code/.claude",
      "/Library/Application Support/ClaudeCode/.claude",
      "/Program Files/ClaudeCode/.claude",
    ),
    shallow: true,
    precedence: ["enterprise", "personal", "project", "plugin"],
  },
  {
    id: CODEX,
    project: skillsIn(".agents"),
    personal: skillsIn(".agents", ".codex"),
    enterprise: skillsIn("/etc/codex"),
  },
  {
    id: "gemini",
    project: skillsIn(".gemini", ".agents"),
    personal: skillsIn(".gemini", ".agents"),
    precedence: ["project", "personal"],
  },
  { id: "copilot", project: skillsIn(".github", ".claude", ".agents"), personal: skillsIn(".copilot") },
  {
    id: "cursor",
    project: skillsIn(".cursor", ".agents", ".claude", ".codex"),
    personal: skillsIn(".cursor", ".agents", ".claude", ".codex"),
  },
  {
    id: "opencode",
    project: [...skillsIn(".opencode", ".claude", ".agents"), ".opencode/skill"],
    personal: [...skillsIn(".config/opencode", ".claude", ".agents"), ".config/opencode/skill"],
  },
  ownFolder("qwen-code", ".qwen"),
  ownFolder("trae", ".trae"),
  ownFolder("codebuddy", ".codebuddy"),
  ownFolder("kiro", ".kiro"),
  { id: "windsurf", project: skillsIn(".windsurf"), personal: skillsIn(".codeium/windsurf") },
  { id: "openclaw", project: [], personal: skillsIn(".openclaw") },
];

/** Claude Code cuts a skill's text in the listing to this many characters. */
export const LISTING_CUT = 1_536;

/** What Claude Code lists for a skill, before any cut. */
export const listedText = (skill: { description: string | null; when_to_use: string | null }): string =>
  [skill.description, skill.when_to_use].filter(Boolean).join(" - ");

/** Claude Code escapes angle brackets in its listing, so a description's hash is of this form. */
export const asListed = (text: string): string => text.replaceAll("<", "&lt;").replaceAll(">", "&gt;");

import type { Finding, Severity } from "@/core/api/scanned-skill";

/** What reading alone can find. The config treats these like any other rule. */
export const READING_RULES = {
  "invalid-yaml": {
    severity: "error",
    fix: 'Put the value in quotes, or write it as a block: "key: >-", then the text indented below.',
  },
  "no-frontmatter": {
    severity: "error",
    fix: "Start the file with a line of ---, then name: and description:, then another line of ---.",
  },
  "frontmatter-not-first": {
    severity: "error",
    fix: "Make the opening --- the very first line of the file.",
  },
  "frontmatter-unclosed": { severity: "error", fix: "Add a line of --- after the last field." },
  "description-cut-by-comment": { severity: "error", fix: "Put the whole description in quotes." },
  "key-case": { severity: "error", fix: "Write the key in lower case." },
  encoding: { severity: "error", fix: "Save the file as UTF-8." },
  bom: { severity: "warning", fix: 'Save the file as "UTF-8", not "UTF-8 with BOM".' },
  "filename-case": { severity: "warning", fix: "Rename the file to SKILL.md." },
  "invalid-manifest": { severity: "error", fix: "Mend the file's syntax." },
  "broken-symlink": { severity: "warning", fix: "Point the link at something that exists, or delete it." },
  unreadable: { severity: "error", fix: "Make it a plain file or folder that this user may read." },
  "too-large": { severity: "error", fix: "Move the bulk into files under references/." },
  "not-checked": {
    severity: "warning",
    fix: "Review it by hand, or move what the agent does not need out of the library.",
  },
} as const satisfies Record<string, { severity: Severity; fix: string }>;

export interface Fault {
  rule: keyof typeof READING_RULES;
  line?: number;
  message: string;
}

/** Tells of a fault in the file at this absolute path. */
export type ReportFault = (file: string, fault: Fault) => void;

export function toFinding(file: string, { rule, line = 1, message }: Fault): Finding {
  const { severity, fix } = READING_RULES[rule];
  return { rule, severity, file, line, message, fix };
}

const CAUSES: Record<string, string> = {
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  ENOENT: "it does not exist",
  ENOTDIR: "it does not exist",
  ELOOP: "its links go in a circle",
  ENAMETOOLONG: "its path is too long",
};

export function causeOf(error: unknown): string {
  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  return CAUSES[code] ?? (error instanceof Error ? error.message : String(error));
}

import type { z } from "zod";

const MOST_NAMED = 3;

/** One line that names each faulty field and its fix. It never repeats a value, which may be private. */
export function describeIssues(issues: readonly z.core.$ZodIssue[]): string {
  const named = issues.slice(0, MOST_NAMED).map((issue) => describeIssue(issue, []));
  const more = issues.length > MOST_NAMED ? `; and ${issues.length - MOST_NAMED} more` : "";
  return `${named.join("; ")}${more}`;
}

function describeIssue(issue: z.core.$ZodIssue, parents: PropertyKey[]): string {
  const path = [...parents, ...issue.path];
  // Of a union's branches, the one that got inside the value knows best what is wrong.
  const inner =
    issue.code === "invalid_union" && issue.errors.flat().find((branch) => branch.path.length > 0);
  if (inner) return describeIssue(inner, path);
  const field = path.map((part) => (typeof part === "number" ? `[${part}]` : `.${String(part)}`)).join("");
  return field ? `"${field.slice(1)}" ${issue.message}` : issue.message;
}

import { z } from "zod";
import * as field from "./event-fields";
import { LIMITS } from "./limits";

const text = z.string().min(1).max(LIMITS.commentLength);

/** What an answer must do, besides loading the right skills. */
export const caseCheck = z.discriminatedUnion("type", [
  z.object({ type: z.literal("output_contains"), text }),
  z.object({ type: z.literal("output_lacks"), text }),
  z.object({ type: z.literal("script_called"), path: field.path }),
  z.object({ type: z.literal("file_read"), path: field.path }),
  z
    .object({ type: z.literal("call_order"), first: text, second: text })
    .describe("Each names a tool, a skill, or part of a command or path"),
  z
    .object({ type: z.literal("json_field"), field: text, equals: z.json().optional() })
    .describe("A dotted path into the JSON answer. Without `equals` it must be filled"),
  z.object({ type: z.literal("rubric"), text }).describe("For a model judge"),
]);

export const caseFile = z.object({
  path: field.path.describe("Relative to the folder that the agent works in"),
  content: z.string(),
});

/** A case as it is committed and run. Where it came from is kept beside it. */
export const caseContent = z.object({
  prompt: z.string(),
  expected_skills: z.array(field.name).describe("Must load"),
  forbidden_skills: z.array(field.name).describe("Must not load"),
  no_skills: z.boolean().describe("No skill at all may load"),
  checks: z.array(caseCheck),
  files: z.array(caseFile),
  tags: z.array(field.name),
  isolate: z
    .array(field.name)
    .describe("Empty, or two skills that an isolation run forces into context, each alone and both"),
});

export type CaseCheck = z.output<typeof caseCheck>;
export type CaseContent = z.output<typeof caseContent>;
export type Case = CaseContent & { id: string };

export const EMPTY_CASE: CaseContent = {
  prompt: "",
  expected_skills: [],
  forbidden_skills: [],
  no_skills: false,
  checks: [],
  files: [],
  tags: [],
  isolate: [],
};

/** The content alone, in one order of fields, so that two can be compared as JSON. */
export const contentOf = (given: CaseContent): CaseContent => caseContent.parse(given);

export const sameContent = (a: CaseContent, b: CaseContent): boolean =>
  JSON.stringify(contentOf(a)) === JSON.stringify(contentOf(b));

/** A check in words, such as: The answer contains "total". */
export function describeCheck(check: CaseCheck): string {
  switch (check.type) {
    case "output_contains":
      return `The answer contains "${check.text}"`;
    case "output_lacks":
      return `The answer does not contain "${check.text}"`;
    case "script_called":
      return `The script ${check.path} is run`;
    case "file_read":
      return `The file ${check.path} is read`;
    case "call_order":
      return `${check.first} is called before ${check.second}`;
    case "json_field": {
      const wanted = check.equals === undefined ? "is filled" : `equals ${JSON.stringify(check.equals)}`;
      return `The answer is JSON whose field ${check.field} ${wanted}`;
    }
    case "rubric":
      return check.text;
  }
}

export const cannotFail = ({ no_skills, expected_skills, forbidden_skills, checks }: CaseContent): boolean =>
  !no_skills && expected_skills.length + forbidden_skills.length + checks.length === 0;

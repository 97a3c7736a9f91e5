import { z } from "zod";
import { FAILURE_KINDS } from "../events";
import { count, instant, listOf } from "./common";

export const errorGroup = z.object({
  cause: z.string().describe("The group's id; /api/v1/tasks filters by it"),
  skill: z.string(),
  kind: z.enum(FAILURE_KINDS),
  path: z.string().nullable(),
  exit_code: z.int().nullable(),
  message: z.string().nullable().describe("The latest one"),
  failures: count,
  tasks: count,
  first_seen: instant.describe("Also before the period"),
  last_seen: instant,
  first_version: z.string().nullable().describe("The skill's version when it was first seen"),
  versions: z.array(z.string()).describe("The versions that it hit in the period, latest first"),
});

export const errorList = listOf(errorGroup);

export type ErrorGroup = z.output<typeof errorGroup>;

import { expect, test } from "vitest";
import { findBadImports } from "./imports.mjs";
import { projectWith } from "./testing/project";

const VALUE = "export const value = 1; export type Value = number;";
const importing = (path: string) => `import { value as other } from "${path}"; export const value = other;`;
const TSCONFIG = JSON.stringify({ compilerOptions: { paths: { "@/*": ["./*"] } } });

test("planted violations are found, and allowed imports and tests are not", async () => {
  const root = projectWith({
    "tsconfig.json": TSCONFIG,
    "core/value.ts": VALUE,
    "db/value.ts": importing("@/core/value"),
    "ingest/value.ts": importing("@/db/value"),
    "ingest/formats/value.ts": importing("@/core/value"),
    "collector/value.ts": importing("@/ingest/formats/value"),
    "core/value.test.ts": importing("@/db/value"),
    "core/testing/value.ts": importing("@/db/value"),

    "core/upward.ts": importing("@/db/value"),
    "demo/relative.ts": importing("../db/value"),
    "evals/type-only.ts": 'import type { Value } from "@/db/value"; export type Other = Value;',
    "components/lazy.tsx": 'export const load = () => import("@/db/value");',
    "ingest/formats/impure.ts": importing("../value"),
    "collector/deep.ts": importing("@/ingest/value"),
    "core/uses-test-code.ts": importing("./testing/value"),
    "core/lost.ts": importing("@/core/nowhere"),
    "db/egg.ts": importing("./hen"),
    "db/hen.ts": importing("./egg"),
  });
  expect((await findBadImports(root)).sort()).toEqual([
    "collector-imports: collector/deep.ts → ingest/value.ts",
    "components-imports: components/lazy.tsx → db/value.ts",
    "core-imports: core/upward.ts → db/value.ts",
    "demo-imports: demo/relative.ts → db/value.ts",
    "evals-imports: evals/type-only.ts → db/value.ts",
    "ingest-formats-imports: ingest/formats/impure.ts → ingest/value.ts",
    "no-cycles: db/egg.ts → db/hen.ts",
    "no-test-code-in-the-product: core/uses-test-code.ts → core/testing/value.ts",
    "no-unresolved-imports: core/lost.ts → @/core/nowhere",
  ]);
});

test("reading no TypeScript is a failure, not a pass", async () => {
  const root = projectWith({ "tsconfig.json": TSCONFIG, "elsewhere.ts": VALUE, "core/plain.js": "" });
  await expect(findBadImports(root)).rejects.toThrow("read no TypeScript module");
});

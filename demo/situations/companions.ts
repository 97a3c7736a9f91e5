import { addLoad, loads, type Situation } from "../drafts";
import { defineSkill } from "../skill";

const projects = ["payments-api", "data-platform"] as const;

const migrations = defineSkill("db-migrations", {
  projects,
  demand: 0.6,
  references: ["references/zero-downtime.md"],
  exchanges: [
    [
      "Add a nullable cancelled_at to the {thing} table",
      "Wrote the migration and its rollback. It takes no long lock.",
    ],
    [
      "Split the {thing} name into two columns without downtime",
      "Three migrations: add, backfill in batches, and drop after the next release.",
    ],
  ],
});

const queries = defineSkill("sql-review", {
  projects,
  demand: 0.2,
  exchanges: [
    ["Why is the {thing} query slow?", "It scans the table, because the index starts with the wrong column."],
  ],
});

/** Two skills that usually load together, and do no harm. */
export const companions: Situation = {
  name: "companions",
  skills: [migrations, queries],
  editTask(task, random) {
    if (loads(task, migrations) && random.chance(0.75)) addLoad(task, queries);
  },
};

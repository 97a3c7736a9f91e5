import { defineSkill } from "../skill";
import type { Project, Skill } from "../skill-traits";

const inProject = (project: Project, skills: Skill[]): Skill[] =>
  skills.map((skill) => ({ ...skill, projects: [project] }));

/** Each project's own skills, the most popular first. */
export const PROJECT_SKILLS = [
  inProject("storefront", [
    defineSkill("react-components", {
      references: ["references/forms.md", "references/data-fetching.md"],
      exchanges: [
        [
          "Build the {thing} summary card from the mock",
          "Added the card with loading, empty and error states, and a story for each.",
        ],
        [
          "The {thing} list re-renders on every key press",
          "The filter object was rebuilt on each render. It now lives in the URL.",
        ],
      ],
    }),
    defineSkill("playwright-e2e", {
      script: "scripts/with-server.sh",
      exchanges: [
        [
          "Add a browser test for editing the {thing}",
          "Added one that selects by role and waits on the response, not on a timer.",
        ],
        [
          "The checkout test is flaky again",
          "It clicked before the form was hydrated. 50 runs in a row now pass.",
        ],
      ],
    }),
    defineSkill("accessibility-audit", {
      references: ["references/wcag-aa.md"],
      exchanges: [
        [
          "Can the {thing} dialog be used by keyboard alone?",
          "Not yet: focus escaped it and Escape did nothing. Both are fixed.",
        ],
      ],
    }),
    defineSkill("i18n-strings", {
      exchanges: [
        [
          "Extract the hard-coded text on the {thing} page",
          "Moved 23 strings to the catalog. Two needed plural forms.",
        ],
      ],
    }),
  ]),
  inProject("payments-api", [
    defineSkill("api-conventions", {
      references: ["references/errors.md", "references/pagination.md"],
      exchanges: [
        [
          "Add an endpoint that lists each {thing} of an account",
          "Added it with cursor paging and the standard error envelope.",
        ],
        [
          "Should cancelling the {thing} be a DELETE or a POST?",
          "A POST to /cancel: the record stays, and the call takes an idempotency key.",
        ],
      ],
    }),
    defineSkill("ledger-rules", {
      references: ["references/rounding.md"],
      exchanges: [
        [
          "How do we book a partial refund in another currency?",
          "As two balanced entries, at the rate of the original charge.",
        ],
        [
          "The ledger is out by 0.03 after {pr}",
          "Fees were rounded per line and not per invoice. Fixed, with a backfill.",
        ],
      ],
    }),
    defineSkill("stripe:webhooks", {
      exchanges: [
        [
          "Handle the dispute-created webhook",
          "The handler checks the signature, ignores repeats and freezes the payout.",
        ],
      ],
    }),
  ]),
  inProject("mobile-app", [
    defineSkill("swiftui-screens", {
      references: ["references/navigation.md"],
      exchanges: [
        [
          "Add the {thing} detail screen on iOS",
          "Added the view and its model, with previews for large text and dark mode.",
        ],
        ["Pull to refresh jumps on the {thing} list", "Rows had unstable ids. They now use the server's."],
      ],
    }),
    defineSkill("compose-screens", {
      exchanges: [
        ["Port the {thing} screen to Android", "Ported it, with the state hoisted into the view model."],
      ],
    }),
    defineSkill("crash-symbolication", {
      script: "scripts/symbolicate.sh",
      exchanges: [
        ["What is this crash from the latest beta?", "A forced unwrap when the {thing} has no image."],
      ],
    }),
  ]),
  inProject("data-platform", [
    defineSkill("dbt-models", {
      references: ["references/naming.md", "references/incremental.md"],
      exchanges: [
        [
          "Add a daily model of {thing} totals",
          "Added an incremental model, with tests for uniqueness and freshness.",
        ],
        [
          "The {thing} mart doubled overnight",
          "A join fans out since addresses gained history. I joined on the current row.",
        ],
      ],
    }),
    defineSkill("warehouse-schema", {
      references: ["references/finance.md", "references/product.md"],
      exchanges: [
        [
          "Which table has the {thing} status over time?",
          "The snapshot table, with one row for each change. A sample query follows.",
        ],
      ],
    }),
    defineSkill("airflow-dags", {
      script: "scripts/check_dag.py",
      exchanges: [
        [
          "Backfill the {thing} job for last month",
          "Started 30 runs, three at a time, so that the nightly load keeps its slots.",
        ],
      ],
    }),
  ]),
  inProject("infra", [
    defineSkill("terraform-modules", {
      references: ["references/state.md"],
      script: "scripts/plan-summary.sh",
      exchanges: [
        [
          "Give {module} its own queue and a dead-letter queue",
          "The plan adds 4 resources and destroys none.",
        ],
        [
          "Why does the plan want to replace the database?",
          "A renamed resource. With a moved block, the plan is empty.",
        ],
      ],
    }),
    defineSkill("k8s-troubleshooting", {
      exchanges: [
        [
          "The {module} pods keep restarting in staging",
          "They run out of memory while warming the cache. I raised the limit and filed {ticket}.",
        ],
      ],
    }),
    defineSkill("grafana:dashboards", {
      exchanges: [
        ["Add latency and error panels for {module}", "Added p50, p95 and the error rate, split by route."],
      ],
    }),
  ]),
];

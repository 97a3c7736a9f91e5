import { defineSkill } from "../skill";

/** Skills of every project, the most popular first. */
export const EVERYDAY_SKILLS = [
  defineSkill("commit-message", {
    typedShare: 0.35,
    exchanges: [
      [
        "Commit this, it closes {ticket}",
        "Committed as “Handle an empty {thing} list”, with {ticket} in the footer.",
      ],
      [
        "Split what's staged into sensible commits",
        "Made three commits: the rename, the fix in {module}, and its tests.",
      ],
      [
        "commit the {module} changes but leave the lockfile out",
        "Committed 4 files in {module}. The lockfile is still unstaged.",
      ],
    ],
  }),
  defineSkill("code-review", {
    typedShare: 0.25,
    references: ["references/checklist.md", "references/severity.md"],
    exchanges: [
      [
        "Review {pr} before I ask anyone else to",
        "Two things block it: a missing null check on the {thing}, and a query inside a loop. Three nits follow.",
      ],
      [
        "Anything risky in my {module} diff?",
        "The retry is not idempotent: a timeout could create the {thing} twice. The rest looks safe.",
      ],
      [
        "Take a second look at {pr}, mostly the error handling",
        "Errors from {module} are caught and dropped in two places. I left a suggestion on each.",
      ],
    ],
  }),
  defineSkill("write-tests", {
    references: ["references/fixtures.md"],
    script: "scripts/coverage-diff.sh",
    exchanges: [
      [
        "Add tests for the {thing} edge cases in {module}",
        "Added 7 tests, among them an empty and a duplicate {thing}. All pass.",
      ],
      [
        "Write a failing test for {ticket} first",
        "The new test fails as the ticket describes: the {thing} total is off by one cent.",
      ],
      [
        "{module} has almost no coverage. Cover the parts that matter",
        "Covered the three public functions. Line coverage of {module} went from 22% to 81%.",
      ],
    ],
  }),
  defineSkill("pr-description", {
    typedShare: 0.3,
    exchanges: [
      [
        "Open a PR for this branch and link {ticket}",
        "Opened {pr} with a summary, a test plan and a link to {ticket}.",
      ],
      [
        "Rewrite the description of {pr}, reviewers are confused",
        "It now leads with why the {thing} format changes, then how to roll back.",
      ],
    ],
  }),
  defineSkill("systematic-debugging", {
    references: ["references/bisecting.md"],
    exchanges: [
      [
        "{module} returns a stale {thing} about once in fifty calls. Why?",
        "The cache key leaves out the region, so two tenants share an entry. Fixed, with a test.",
      ],
      [
        "Something since Tuesday broke the {thing} export. Find it",
        "Bisected to {pr}, which changed the default sort order.",
      ],
    ],
  }),
  defineSkill("github:fix-ci", {
    script: "scripts/fetch-logs.sh",
    exchanges: [
      [
        "CI is red on {pr}, can you fix it?",
        "The lint job failed on an unused import in {module}. Pushed a fix.",
      ],
      [
        "Why does the build pass locally and fail in CI?",
        "CI runs in UTC, and the {thing} test assumes local time. I pinned the clock.",
      ],
    ],
  }),
  defineSkill("refactor-plan", {
    exchanges: [
      [
        "Plan how to pull the {thing} logic out of {module}",
        "Four steps, each safe to ship. The first adds an interface and moves no code.",
      ],
      [
        "{module} is 2,000 lines. How would you break it up?",
        "By reason to change: validation, storage and notifications.",
      ],
    ],
  }),
  defineSkill("jira:ticket", {
    latencyMs: 85,
    exchanges: [
      [
        "File a bug for the duplicate {thing} we just found",
        "Filed {ticket} with steps to reproduce and the log lines.",
      ],
      [
        "Move {ticket} to review and note what's left",
        "Moved it, and listed the two open points in a comment.",
      ],
    ],
  }),
  defineSkill("security-review", {
    references: ["references/owasp-checklist.md", "references/threat-model.md"],
    exchanges: [
      [
        "Check the new {thing} upload for security problems",
        "The file name reaches the disk unchecked, so a crafted name can leave the folder. Patch below.",
      ],
      [
        "Can one customer read another's {thing} after {pr}?",
        "No. Every query is scoped by account, and I added a test that proves it.",
      ],
    ],
  }),
  defineSkill("dependency-upgrade", {
    script: "scripts/outdated.sh",
    exchanges: [
      [
        "Bump everything in {module} that has a security advisory",
        "Upgraded 5 packages. One needs a major version, so I left it for its own PR.",
      ],
      [
        "Upgrade the HTTP client and fix what breaks",
        "Upgraded. The timeout option was renamed, which touched 11 call sites.",
      ],
    ],
  }),
  defineSkill("sentry:triage", {
    exchanges: [
      [
        "What's behind the spike of errors in {module}?",
        "Nearly all come from one null {thing} id, first seen right after {pr} shipped.",
      ],
      ["Go through today's new Sentry issues", "Six are new. Four share a cause, which I filed as {ticket}."],
    ],
  }),
  defineSkill("write-adr", {
    references: ["assets/template.md"],
    exchanges: [
      [
        "Write up why {module} moves to a queue",
        "Drafted the decision record, with the two options that we turned down.",
      ],
      [
        "We agreed to soft-delete every {thing}. Record that",
        "Added the record, and marked the one on hard deletes as superseded.",
      ],
    ],
  }),
  defineSkill("feature-flags", {
    exchanges: [
      [
        "Put the new {thing} flow behind a flag, off by default",
        "Added the flag with an owner and an expiry date. Both paths are tested.",
      ],
      [
        "Remove the flags in {module} that are fully rolled out",
        "Removed 3 flags and 140 lines of dead code.",
      ],
    ],
  }),
  defineSkill("documents:pdf", {
    bodyTokens: 2_300,
    references: ["forms.md"],
    script: "scripts/extract_text.py",
    exchanges: [
      [
        "Pull the fee table out of this PDF",
        "Extracted 42 rows to fees.csv. Two merged cells needed a guess, and I marked them.",
      ],
      [
        "Fill in the vendor form with our company details",
        "Filled 18 of 20 fields. The two signature fields are yours.",
      ],
    ],
  }),
  defineSkill("周报生成", {
    reach: 0.4,
    typedShare: 0.5,
    exchanges: [
      ["根据我这周的提交记录写一份周报", "周报已生成：本周完成 3 项，进行中 2 项，风险 1 项。"],
      ["把 {ticket} 的进展加到周报里，语气正式一点", "已在“进行中”部分补充 {ticket} 的进展和预计完成时间。"],
    ],
  }),
  defineSkill("documents:xlsx", {
    script: "scripts/recalc.py",
    exchanges: [
      [
        "Make a spreadsheet of {thing} counts by month for finance",
        "Wrote one sheet per region and a summary whose totals are formulas.",
      ],
      [
        "The totals in this workbook are wrong, find out why",
        "The sum stops at row 200, and the data runs to row 264.",
      ],
    ],
  }),
  defineSkill("perf-profiling", {
    references: ["references/flamegraphs.md"],
    exchanges: [
      [
        "Listing every {thing} takes 4 seconds. Profile it",
        "Most of the time goes to parsing the same config for each row. It now takes 310 ms.",
      ],
      [
        "Memory in {module} climbs all day. Find the leak",
        "A listener is added for each request and never removed.",
      ],
    ],
  }),
  defineSkill("mermaid-diagrams", {
    exchanges: [
      [
        "Draw how one {thing} moves through {module}",
        "Added a sequence diagram to the README, retries included.",
      ],
      [
        "Diagram the states of the {thing} for the design doc",
        "Drew six states. Nothing leads out of “held”, which may be a bug.",
      ],
    ],
  }),
  defineSkill("postmortem", {
    references: ["assets/template.md"],
    exchanges: [
      [
        "Draft the postmortem for yesterday's {module} outage",
        "Drafted the timeline, three contributing causes and five actions.",
      ],
      [
        "Turn these incident notes into a blameless write-up",
        "Done. The timeline has a gap of 20 minutes that someone should fill in.",
      ],
    ],
  }),
];

import { text } from "./skill-text";

const ENTITIES = ["order", "invoice", "refund", "coupon", "subscription", "shipment", "payout", "dispute"];
const CHANGES = ["created", "approved", "settled", "adjusted", "cancelled", "expired"];
const REGIONS = ["EU", "UK", "US", "JP"];

/** A reference table that was pasted into the body, where every load pays for it. */
function longTable(
  heading: string,
  row: (entity: string, change: string, region: string, n: number) => string,
) {
  const cells = ENTITIES.flatMap((entity) =>
    CHANGES.flatMap((change) => REGIONS.map((region) => [entity, change, region] as const)),
  );
  return [heading, "|---|---|---|", ...cells.map((cell, n) => row(...cell, n))].join("\n");
}

export const PROJECT_TEXTS = {
  "react-components":
    text(`Builds React components for the storefront. Use when the user asks for a card, form or list, or a component re-renders too often.
    Give each component a loading, an empty and an error state.
    Keep filters in the URL.
    Fetch data in a hook beside the component.
    Add a story for each state.`),
  "playwright-e2e":
    text(`Writes Playwright browser tests and mends flaky ones. Use when the user asks for an end-to-end test.
    Select elements by role and name.
    Wait for a response or a visible change.
    Create the test's data through the API.
    Run a mended test fifty times.`),
  "accessibility-audit":
    text(`Audits a page against WCAG 2.2 AA. Use when the user asks about keyboard use, focus or screen readers.
    Walk through the page by keyboard alone.
    Check that a dialog holds the focus and closes on Escape.
    Measure the contrast in both themes.
    Give every control a name.`),
  "i18n-strings":
    text(`Moves hard-coded text into the translation catalog. Use when a page has untranslated strings.
    Key each string by page and purpose.
    Write plurals in ICU message syntax.
    Keep a sentence in one string.
    Leave a note for the translator where a word is ambiguous.`),
  "tailwind-styling":
    text(`Styles storefront pages and components. Use when the user asks to restyle a page, fix spacing or add dark mode.
    Always use utility classes for styling.
    Take colours from the design tokens.
    Follow the 8 px spacing scale.
    Start from the phone layout.`),
  "css-modules":
    text(`Styles storefront pages and components with scoped CSS. Use when the user asks to restyle a page, fix spacing or add dark mode.
    Never use utility classes for styling.
    Keep one stylesheet beside each component.
    Name a class after its role.
    Put shared values in custom properties.`),
  "jest-to-vitest": text(`Moves tests from Jest to Vitest. Use when the user asks to migrate a test folder.
    Import the test functions explicitly.
    Make automatic mocks explicit.
    Compare the number of tests before and after.`),
  "openapi-client": text(
    `Regenerates the typed API client from the OpenAPI schema. Use when the schema or its endpoints changed.
    Install what the generator needs with \`pip install pyyaml jinja2\`.
    Generate the client from \`openapi.yaml\`.
    Mend the callers that no longer compile.`,
    {
      edits: [
        [
          "no longer compile.",
          "no longer compile.\n4. Leave the generated files as the generator wrote them.",
        ],
        [
          "from `openapi.yaml`.",
          "from `openapi.yaml`, with `--keep-comments`.\n   It reads the schema with `ruamel.yaml`, so that comments become docstrings.",
        ],
      ],
    },
  ),
  "api-conventions":
    text(`Applies the conventions of the payments API. Use when the user adds or changes an endpoint.
    Page lists with a cursor.
    Answer errors in the standard envelope.
    Take an idempotency key on every POST.
    Send amounts as integers in the smallest unit.`),
  "ledger-rules": text(
    `Books payments, fees and refunds in the ledger. Use when the user asks how to book something, or the ledger is out of balance.
    Book every movement as two balanced entries.
    Convert a refund at the rate of its charge.
    Round fees once for each invoice.
    Correct a mistake with a reversing entry.`,
    {
      appendix: longTable(
        "## Posting rules\n\n| Event | Debit | Credit |",
        (entity, change, region, n) =>
          `| The ${entity} is ${change} in the ${region} | ${1100 + n}, ${entity} receivable, in the currency of the charge | ${4100 + n}, ${region} clearing, on the day of settlement |`,
      ),
    },
  ),
  "stripe:webhooks": text(`Handles Stripe webhooks. Use when the user adds or debugs a webhook handler.
    Verify the signature on the raw body.
    Ignore an event whose id was seen before.
    Answer at once, and queue the work.
    Expect events out of order.`),
  "db-migrations":
    text(`Writes database migrations that need no downtime. Use when the user adds, splits or drops a column.
    Add a column as nullable, and backfill it in batches.
    Build indexes concurrently.
    Write the rollback with the migration.
    Drop a column one release after its last use.`),
  "sql-review":
    text(`Reviews SQL for speed and locking. Use when a query is slow, or a migration touches a large table.
    Read the query plan with real row counts.
    Start an index with the column that is matched exactly.
    Name the locks that each statement takes.
    Set a statement timeout.`),
  "swiftui-screens":
    text(`Builds iOS screens in SwiftUI. Use when the user adds or fixes a screen of the iPhone app.
    Keep the state in an observable model.
    Identify rows by the server's ids.
    Add previews for large text and dark mode.
    Navigate by typed routes.`),
  "compose-screens":
    text(`Builds Android screens in Jetpack Compose. Use when the user adds or ports a screen to Android.
    Hoist the state into the view model.
    Key the items of a lazy list.
    Take colours from the Material theme.
    Restore the state after process death.`),
  "crash-symbolication":
    text(`Turns a mobile crash report into a readable stack. Use when the user asks about a crash from a beta or a release.
    Find the symbols by the build number.
    Read the crashed thread from the first frame of our own code.
    Count how many devices it hit.
    Link the commit that introduced it.`),
  "dbt-models":
    text(`Writes dbt models and their tests. Use when the user adds a mart, or a model's totals are wrong.
    State the grain of the model in its description.
    Test uniqueness and freshness.
    Make a large model incremental.
    Join history tables on their current row.`),
  "warehouse-schema": text(
    `Describes the tables of the data warehouse. Use when the user asks which table or column holds something.
    Prefer a mart to a raw table.
    Read history from the snapshot tables.
    Filter on the partition column.
    Give a sample query with the answer.`,
    {
      appendix: longTable(
        "## Tables\n\n| Table | Holds | Refreshed |",
        (entity, change, region, n) =>
          `| \`${region.toLowerCase()}.${entity}_${change}\` | One row for each ${entity} that was ${change} in the ${region}, with its account, amount, currency and time | Daily at ${1 + (n % 5)}:00 UTC, partitioned by day |`,
      ),
    },
  ),
  "airflow-dags":
    text(`Writes and backfills Airflow DAGs. Use when the user schedules a job or reruns past days.
    Make each task safe to run twice.
    Take dates from the run's interval.
    Backfill three runs at a time.
    Alert the owning team on a missed deadline.`),
  "terraform-modules":
    text(`Changes infrastructure with Terraform. Use when the user adds a resource, or asks about a plan.
    Read the plan, and explain each resource that it would destroy.
    Never apply a plan to production, even when asked: only the pipeline may.
    Rename a resource with a moved block.
    Pin the version of each provider.`),
  "k8s-troubleshooting":
    text(`Diagnoses failing Kubernetes workloads. Use when pods restart, hang or stay pending.
    Read the pod's events and its previous log.
    Compare its memory with its limit.
    Check the probes against the start-up time.
    Change the manifest in the repository.`),
  "grafana:dashboards":
    text(`Builds Grafana dashboards. Use when the user asks for latency, error or traffic panels.
    Show rate, errors and duration for each route.
    Plot percentiles from histograms.
    Give each panel a unit.
    Keep the dashboard's definition in the repository.`),
  "refund-policy": text(`States what support may refund. Use when a customer asks for money back.
    Refund a double charge in full.
    Offer store credit after 30 days, unless the item was faulty.
    Ask a team lead above 500 euros.
    Note the reason on the order.`),
  "reply-tone": text(`Sets the tone of replies to customers. Use when drafting a support reply.
    Answer the question in the first sentence.
    Apologise once.
    Give a date where something is late.
    Write in the customer's language.`),
};

import { Trash2 } from "lucide-react";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { CASE_STATES, type CaseRow } from "@/core/api/cases";
import { sumOf } from "@/core/collections";
import { useLinks } from "../filters/use-links";
import { Button, buttonStyle } from "../ui/button";
import { Chip } from "../ui/chip";
import { type Column, Detail } from "../ui/data-table";
import { Definition } from "../ui/definition";
import { EmptyState } from "../ui/empty-state";
import { plural } from "../ui/format-numbers";
import { CsvLink, Link } from "../ui/link";
import { ListTable } from "../ui/list-table";
import { Toolbar, Total } from "../ui/panel";
import { SearchBox } from "../ui/search-box";
import { Segmented } from "../ui/segmented";
import { Select } from "../ui/select";
import { SkillTags } from "../ui/skill-name";
import { OUTCOMES, Outcome } from "./badges";
import { MustNotLoad, PromptLink } from "./expectations";
import { TERMS } from "./terms";
import { useCases, useRemoveCase } from "./use-cases";

const PARAMS = {
  q: parseAsString.withDefault("").withOptions({ history: "replace" }),
  state: parseAsStringLiteral(CASE_STATES),
  tag: parseAsString,
  skill: parseAsString,
};

const COLUMNS: Column<CaseRow>[] = [
  { header: "Prompt", term: "case", width: 240, grows: true, cell: (row) => <Prompt row={row} /> },
  { header: "State", width: 112, cell: (row) => <Outcome of={row.state} /> },
  { header: "Must load", width: 200, cell: (row) => <SkillTags names={row.expected_skills} /> },
  { header: "Must not load", width: 200, cell: (row) => <MustNotLoad of={row} /> },
  { header: "Remove", width: 80, numeric: true, cell: (row) => <Remove {...row} /> },
];

export function CasesList() {
  const [{ q, state, tag, skill }, change] = useQueryStates(PARAMS, { history: "push" });
  const cases = useCases({
    q: q.trim(),
    state: state ?? undefined,
    tag: tag ?? undefined,
    skill: skill ?? undefined,
    failing_first: true,
  });
  const { data } = cases;
  return (
    <>
      {!!data?.set_size && (
        <Toolbar
          end={
            <>
              <Total>{plural(data.total, "case")}</Total>
              <CsvLink href={cases.csv} of="cases" />
            </>
          }
        >
          <SearchBox label="Search cases" value={q} onChange={(text) => change({ q: text })} />
          <span className="flex min-w-0 items-center gap-2">
            <Segmented
              label="State"
              value={state ?? "all"}
              options={[
                { value: "all", label: "All", count: sumOf(CASE_STATES, (each) => data.states[each]) },
                ...CASE_STATES.filter((value) => value === state || data.states[value] > 0).map((value) => ({
                  value,
                  label: OUTCOMES[value][0],
                  count: data.states[value],
                })),
              ]}
              onChange={(value) => change({ state: value === "all" ? null : value })}
            />
            <Definition term={TERMS.state} />
          </span>
          {(data.tags.length > 0 || tag) && (
            <span className="flex max-w-56 items-center gap-2 sm:ml-2">
              <Select
                label="Tag"
                none="Any"
                value={tag}
                options={data.tags.map((value) => ({ value, label: value }))}
                onChange={(value) => change({ tag: value })}
              />
            </span>
          )}
          {skill && <Chip label="Skill" value={skill} onRemove={() => change({ skill: null })} />}
        </Toolbar>
      )}
      <div className="card">
        <ListTable
          label="Cases"
          report={cases}
          columns={COLUMNS}
          rowKey={(row) => row.id}
          empty={
            data?.set_size ? (
              <EmptyState
                kind="no-match"
                title="No case matches"
                action={<Button onClick={() => change(null)}>Clear the filters</Button>}
              />
            ) : (
              <NoCases />
            )
          }
        />
      </div>
    </>
  );
}

function NoCases() {
  const queue = (
    <Link href={useLinks().page("/feedback")} className={buttonStyle()}>
      Go to the feedback queue
    </Link>
  );
  return (
    <EmptyState kind="no-data" title="No cases yet" action={queue}>
      Label a piece of feedback and it becomes a case. You can also write one, or import those that you have.
    </EmptyState>
  );
}

function Prompt({ row: { id, prompt, checks, files, isolate, tags, feedback_id } }: { row: CaseRow }) {
  const details = [
    feedback_id && "From feedback",
    checks.length > 0 && plural(checks.length, "check"),
    files.length > 0 && plural(files.length, "file"),
    isolate.length > 0 && "Isolation pair",
    ...tags.map((tag) => `#${tag}`),
  ].filter(Boolean);
  return (
    <>
      <PromptLink id={id} prompt={prompt} />
      {details.length > 0 && (
        <Detail>
          <span className="block truncate">{details.join(" · ")}</span>
        </Detail>
      )}
    </>
  );
}

function Remove({ id, prompt }: CaseRow) {
  const remove = useRemoveCase();
  return (
    <Button
      variant="quiet"
      icon={Trash2}
      aria-label={`Remove this case: ${prompt.slice(0, 80)}`}
      onClick={({ currentTarget }) => {
        focusNeighbour(currentTarget);
        remove(id);
      }}
    />
  );
}

/** The focus would vanish with its row. It goes to a link, where a repeated Enter removes nothing. */
function focusNeighbour(button: HTMLElement) {
  const row = button.closest("tr");
  const link = row?.nextElementSibling?.querySelector("a") ?? row?.previousElementSibling?.querySelector("a");
  link?.focus({ preventScroll: true });
}

import clsx from "clsx";
import { parseAsInteger, useQueryStates } from "nuqs";
import type { CatalogEntry, RevisionRow } from "@/core/api/catalog";
import { useWorkspace } from "../../data/workspace";
import { useLinks } from "../../filters/use-links";
import { Badge } from "../../ui/badge";
import { EmptyState } from "../../ui/empty-state";
import { Estimate } from "../../ui/estimate";
import { formatInstant } from "../../ui/format-dates";
import { Link, MoreLink } from "../../ui/link";
import { Panel } from "../../ui/panel";
import { Select } from "../../ui/select";
import { Instant } from "../../ui/time";
import { Version } from "../../ui/version";
import { scopeOf } from "../text/copy-facts";
import { DiffLines } from "./diff-lines";

// `from` and `to` are the period's.
const PARAMS = { old: parseAsInteger, new: parseAsInteger };

export function ChangesTab({ entry }: { entry: CatalogEntry }) {
  const { name, revisions, copies } = entry;
  const [params, change] = useQueryStates(PARAMS, { history: "push" });
  const { time_zone, today } = useWorkspace();
  const links = useLinks();
  const withId = (id: number | null | undefined) => revisions.find((revision) => revision.id === id);
  const newer = withId(params.new) ?? revisions.find(({ previous }) => previous !== null) ?? revisions[0];
  const older = withId(params.old) ?? withId(newer?.previous);
  if (!newer) return null;

  function placeOf(revision: RevisionRow): string | undefined {
    const copy = copies.find(({ id }) => id === revision.copy);
    return copy && revisions.some((other) => other.copy !== copy.id) ? scopeOf(copy) : undefined;
  }
  const options = revisions.map((revision) => ({
    value: String(revision.id),
    label: [revision.version, formatInstant(revision.seen_at, time_zone, today), placeOf(revision)]
      .filter(Boolean)
      .join(" · "),
  }));

  return (
    <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-[minmax(0,1fr)_22rem]">
      <Panel
        title="Diff"
        actions={
          <MoreLink href={links.skill(name, { tab: "text", revision: newer.id })}>Whole text</MoreLink>
        }
      >
        {revisions.length > 1 && (
          <div className="grid grid-cols-[auto_minmax(0,1fr)] items-center gap-x-3 gap-y-2 border-b px-4 pb-4 md:grid-cols-[auto_minmax(0,1fr)_auto_minmax(0,1fr)]">
            <Select
              label="From"
              none={older ? undefined : "Choose a revision"}
              value={older ? String(older.id) : null}
              options={options}
              onChange={(id) => change({ old: Number(id), new: newer.id })}
            />
            <Select
              label="To"
              value={String(newer.id)}
              options={options}
              onChange={(id) => change({ old: older?.id ?? null, new: Number(id) })}
            />
          </div>
        )}
        {older ? (
          <DiffLines from={older.id} to={newer.id} />
        ) : (
          <EmptyState kind="no-data" title="This is the first text that was scanned">
            Each later scan that finds an edit adds a revision.
          </EmptyState>
        )}
      </Panel>
      <Panel title="Revisions" term="revision">
        <ol className="grid grid-cols-1 gap-px px-2 pb-2">
          {revisions.map((revision) => (
            <li key={revision.id}>
              <Link
                href={links.skill(name, { tab: "changes", new: revision.id })}
                scroll={false}
                aria-current={revision === newer}
                className={clsx(
                  "grid grid-cols-[minmax(0,1fr)_auto] gap-x-3 rounded-md px-2 py-1.5",
                  revision === newer ? "bg-wash" : "hover:bg-canvas",
                )}
              >
                <span className="flex items-center gap-2 font-medium">
                  <Version value={revision.version} />{" "}
                  {copies.some((copy) => copy.revision === revision.id && !copy.removed_at) && (
                    <Badge tone="accent">Current</Badge>
                  )}
                </span>
                <Instant value={revision.seen_at} />
                <span className="truncate text-muted text-xs">
                  {[kindOf(revision, withId(revision.previous)), placeOf(revision)]
                    .filter(Boolean)
                    .join(" · ")}
                </span>
                <span className="text-right text-muted text-xs">
                  <Estimate unit="tokens" value={revision.tokens} /> tokens
                </span>
              </Link>
            </li>
          ))}
        </ol>
      </Panel>
    </div>
  );
}

function kindOf({ version }: RevisionRow, before: RevisionRow | undefined): string {
  if (!before) return "First scan";
  return before.version === version ? "Same body" : "Body edited";
}

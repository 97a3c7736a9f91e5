import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import type { ReviewQueue } from "@/core/api/weekly-review";
import { useHasRole } from "../data/session";
import { useLinks } from "../filters/use-links";
import { KeyHint } from "../keys/key-hint";
import { useListedKeys } from "../keys/page-keys";
import { useKey } from "../keys/use-key";
import { Button, buttonStyle } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { formatCount, plural } from "../ui/format-numbers";
import { CsvLink, Link } from "../ui/link";
import { Loaded, Skeleton } from "../ui/loaded";
import { Notice } from "../ui/notice";
import { Toolbar } from "../ui/panel";
import { Segmented } from "../ui/segmented";
import { BatchList } from "./batch-list";
import { ReviewCard } from "./review-card";
import { BATCH_KEYS, REVIEW_KEYS, VIEWER_KEYS } from "./review-keys";
import { Thresholds } from "./thresholds";
import { type Batch, useBatch } from "./use-batch";
import { useReviewQueue } from "./use-prune";

const PARAMS = {
  status: parseAsStringLiteral(["open", "assigned"] as const).withDefault("open"),
  skill: parseAsString,
};

export function ReviewTab() {
  const [{ status, skill }, change] = useQueryStates(PARAMS, { history: "push" });
  const queue = useReviewQueue({ status: status === "open" ? undefined : status, skill: skill ?? undefined });
  const counts = queue.data?.statuses;
  return (
    <>
      <Toolbar
        end={
          <>
            <Thresholds />
            <CsvLink href={queue.csv} of="the review" />
          </>
        }
      >
        <Segmented
          label="Status"
          value={skill ? null : status}
          onChange={(value) => change({ status: value, skill: null })}
          options={[
            { value: "open", label: "To decide", count: counts?.open },
            { value: "assigned", label: "Assigned", count: counts?.assigned },
          ]}
        />
      </Toolbar>
      <Loaded report={queue} height={560}>
        {(data) =>
          queue.outdated ? (
            <Skeleton height={560} />
          ) : (
            <Review key={queue.csv} queue={data} kind={skill ? "skill" : status} />
          )
        }
      </Loaded>
      {!skill && !!queue.data?.needed && <KeptAsNeeded count={queue.data.needed} />}
    </>
  );
}

function KeptAsNeeded({ count }: { count: number }) {
  return (
    <p className="text-muted">
      Not in the review: {plural(count, "skill")} offered and never loaded, but named by another skill.{" "}
      <Link href={useLinks().page("/prune", { tab: "skills", verdict: "keep" })} className="drill">
        See what is kept
      </Link>
    </p>
  );
}

function Review({ queue, kind }: { queue: ReviewQueue; kind: "open" | "assigned" | "skill" }) {
  const batch = useBatch(queue);
  const isDone = kind !== "skill" && batch.decided === batch.items.length && !batch.isSaving;
  const decides = useHasRole("reviewer");
  useListedKeys(decides ? REVIEW_KEYS : VIEWER_KEYS);
  useKey(BATCH_KEYS.next, () => batch.move(1), { repeats: true });
  useKey(BATCH_KEYS.previous, () => batch.move(-1), { repeats: true });
  useKey(BATCH_KEYS.undo, batch.undo, { enabled: decides });
  useKey(BATCH_KEYS.more, batch.next, { enabled: isDone && batch.remaining > 0 });

  if (!batch.selected) {
    return (
      <div className="card">
        {kind === "open" && <NothingToDecide queue={queue} />}
        {kind === "assigned" && <EmptyState kind="no-match" title="No decision is waiting for its owner" />}
        {kind === "skill" && <EmptyState kind="no-match" title="No skill of this name has a verdict" />}
      </div>
    );
  }
  const card = <ReviewCard key={batch.selected.skill} item={batch.selected} batch={batch} />;
  if (kind === "skill") return card;
  return (
    <div className="grid grid-cols-1 gap-4">
      {isDone && <BatchDone batch={batch} />}
      {queue.notice && <Notice>{queue.notice}</Notice>}
      <div className="grid grid-cols-1 items-start gap-4 md:grid-cols-[minmax(0,2fr)_minmax(0,3fr)] xl:grid-cols-[22rem_minmax(0,1fr)]">
        <BatchList batch={batch} />
        {card}
      </div>
    </div>
  );
}

function BatchDone({ batch: { remaining, next } }: { batch: Batch }) {
  const links = useLinks();
  return (
    <Notice
      action={
        <div className="flex flex-wrap gap-2">
          {remaining > 0 && (
            <Button onClick={next}>
              Review more <KeyHint of={BATCH_KEYS.more} />
            </Button>
          )}
          <Link href={links.page("/prune", { tab: "changes" })} className={buttonStyle("primary")}>
            Get the changes
          </Link>
        </div>
      }
    >
      <strong>These are decided.</strong> Take the changes with you, then close with the digest.
    </Notice>
  );
}

function NothingToDecide({
  queue: { waiting, unoffered, next_verdict_days, statuses, notice },
}: {
  queue: ReviewQueue;
}) {
  const links = useLinks();
  const soonest =
    next_verdict_days === null ? "" : ` The next verdict is about ${plural(next_verdict_days, "day")} away.`;
  return (
    <EmptyState
      kind={notice || waiting > 0 ? "not-measured" : "all-clear"}
      title={notice ? "Nothing to decide yet" : "Nothing to decide"}
      action={
        <Link
          href={links.page("/prune", { tab: "skills", verdict: waiting > 0 ? "wait" : null })}
          className={buttonStyle()}
        >
          {waiting > 0 ? "See the skills that wait" : "See every verdict"}
        </Link>
      }
    >
      {notice}{" "}
      {waiting > 0
        ? `Too little is known of ${plural(waiting, "skill")}${unoffered > 0 ? `; no agent is being offered ${unoffered === waiting ? "any" : formatCount(unoffered)} of them` : ""}.${soonest}`
        : !notice &&
          `${statuses.assigned > 0 ? "Every other skill" : "Every skill"} is decided, in use, or quiet for a known reason.`}
    </EmptyState>
  );
}

import type { ReactNode } from "react";
import type { FeedbackItem } from "@/core/api/feedback";
import { useLinks } from "../filters/use-links";
import { TaskSkills } from "../tasks/task-skills";
import { RATER_LABELS } from "../ui/labels";
import { MoreLink } from "../ui/link";
import { Quote } from "../ui/quote";
import { RatingBadge } from "../ui/rating-badge";
import { SkillTags } from "../ui/skill-name";
import { Instant } from "../ui/time";
import { CaseForm } from "./case-form";
import type { Triage } from "./use-triage";

export function FeedbackCard({ item, triage }: { item: FeedbackItem; triage: Triage }) {
  const links = useLinks();
  return (
    <section aria-label="Selected feedback" className="card">
      <div className="flex flex-wrap items-center gap-2 pt-3 pr-2 pl-4 sm:pl-5">
        <RatingBadge rating={item.rating} />
        <p className="wrap-anywhere min-w-0 flex-1 basis-24 text-muted text-xs">
          by {item.by === "person" && item.user ? item.user : RATER_LABELS[item.by]}
          {item.project && ` in ${item.project}`} · <Instant value={item.time} />
        </p>
        <MoreLink href={links.task(item.task_id, item.session_id)}>Task</MoreLink>
      </div>
      <div className="grid grid-cols-1 gap-4 px-4 pt-2 pb-5 sm:px-5">
        {item.comment && <p className="user-text font-medium text-base">{item.comment}</p>}
        <dl className="grid grid-cols-1 items-baseline gap-x-4 gap-y-1 sm:grid-cols-[5rem_minmax(0,1fr)] sm:gap-y-2.5">
          <Row label="Request">
            {item.prompt ? <Quote text={item.prompt} /> : <span className="text-muted">Not recorded</span>}
          </Row>
          {item.reply && (
            <Row label="Answer">
              <Quote text={item.reply} />
            </Row>
          )}
          <Row label="In context">
            <TaskSkills task={item} />
          </Row>
          {item.expected_skills.length > 0 && (
            <Row label="Expected">
              <SkillTags names={item.expected_skills} />
            </Row>
          )}
        </dl>
      </div>
      {item.status === "promoted" ? (
        <div className="flex items-center justify-between border-t py-3 pr-2 pl-4 text-muted sm:pl-5">
          This is a case in the eval set.
          <MoreLink href={links.page("/evals")}>See the cases</MoreLink>
        </div>
      ) : (
        <CaseForm item={item} triage={triage} />
      )}
    </section>
  );
}

function Row({ label, children }: { label: string; children: ReactNode }) {
  return (
    <>
      <dt className="text-muted">{label}</dt>
      <dd className="max-sm:not-last:mb-2">{children}</dd>
    </>
  );
}

import type { ReactNode } from "react";
import type { PruneRow } from "@/core/api/prune";
import { useLinks } from "../filters/use-links";
import { LastLoaded } from "../skills/last-loaded";
import { ContextShare, costTasks, Estimate } from "../ui/estimate";
import { Fact, Facts } from "../ui/facts";
import { MoreLink } from "../ui/link";
import { SkillName } from "../ui/skill-name";
import { Count } from "../ui/tasks-link";
import { Unknown } from "../ui/unknown";

const ENTRY = [
  "Listing entry",
  "The largest size that an agent reported for it, which can include a path and the plugin’s name. Otherwise the scanned name and description.",
] as const;

function Question({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section aria-label={title} className="min-w-0">
      <h3 className="px-4 pt-4 pb-2.5 font-semibold">{title}</h3>
      {children}
    </section>
  );
}

function Tokens({ value }: { value: number | null }) {
  return (
    <>
      <Estimate unit="tokens" value={value} />
      {value !== null && " tokens"}
    </>
  );
}

/** The facts that bear on each. The answers are the reviewer's. */
export function TwoQuestions({ row }: { row: PruneRow }) {
  const { skill, facts } = row;
  const links = useLinks();
  return (
    <div className="grid border-t max-xl:divide-y xl:grid-cols-2 xl:divide-x">
      <Question title="Does it give the agent something it lacks?">
        {facts.description && (
          <p className="user-text mx-4 mb-3 line-clamp-4 border-l-2 pl-3 text-muted">{facts.description}</p>
        )}
        <Facts>
          <Fact label="Offered in" term="exposure">
            <Count value={row.offered} noun="task" tasks={{ skill, relation: "offered" }} />
          </Fact>
          <Fact label="Loads" term="loads">
            <Count value={row.loads} tasks={{ skill }} />
            {row.loads > 0 && facts.typed_loads > 0 && facts.typed_loads <= row.loads && (
              <span className="text-muted">
                , <Count value={facts.typed_loads} tasks={{ skill, trigger: "user" }} /> typed
              </span>
            )}
          </Fact>
          {row.failures > 0 && (
            <Fact label="Failures">
              <Count value={row.failures} tasks={{ skill, relation: "failed" }} />
            </Fact>
          )}
          <Fact label="Last loaded">
            <LastLoaded day={row.last_loaded} />
          </Fact>
          {facts.closest_rival && (
            <Fact label="Most like">
              <SkillName name={facts.closest_rival} wrap />
            </Fact>
          )}
        </Facts>
      </Question>
      <Question title="Is all of its body needed?">
        <Facts>
          <Fact label="Body">
            <Tokens value={facts.body_size} />
          </Fact>
          {facts.chain_tokens !== null && (
            <Fact label="With what it loads">
              <Tokens value={facts.chain_tokens} />
            </Fact>
          )}
          <Fact label="References read">
            {facts.references_held === 0 ? (
              <span className="text-muted">It has none</span>
            ) : facts.references_held === null || facts.references_read === null ? (
              <Unknown />
            ) : (
              `${facts.references_read} of ${facts.references_held}`
            )}
          </Fact>
          <Fact label="Listing entry" term={ENTRY}>
            <Tokens value={facts.entry_tokens} />
          </Fact>
          <Fact label="Share of context" term="context_share">
            <ContextShare cost={row} tasks={costTasks(skill, row.offered)} />
          </Fact>
        </Facts>
        {(facts.references_held ?? facts.description) !== null && (
          <div className="-mt-2 px-2 pb-2">
            <MoreLink href={links.skill(skill, { tab: "text" })}>Read its text</MoreLink>
          </div>
        )}
      </Question>
    </div>
  );
}

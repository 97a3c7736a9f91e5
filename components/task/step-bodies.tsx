import { useState } from "react";
import type { FeedbackItem } from "@/core/api/feedback";
import type { TaskDetail } from "@/core/api/tasks";
import { useLinks } from "../filters/use-links";
import { formatCount } from "../ui/format-numbers";
import { Link } from "../ui/link";
import { Quote } from "../ui/quote";
import { SkillName, SkillTag, Tags } from "../ui/skill-name";
import { Version } from "../ui/version";

type Thread = TaskDetail["threads"][number];

const FEW = 8;
const SHOWN_NOTES = { full: undefined, shortened: "shortened", name_only: "name only" };

export function Listing({ entries }: { entries: NonNullable<Thread["listing"]> }) {
  const [unfolded, setUnfolded] = useState(false);
  const bare = entries.filter(({ shown }) => shown === "name_only").length;
  return (
    <>
      {bare > 0 && <p className="-mt-1 text-muted">{formatCount(bare)} by name only, with no description</p>}
      <Tags>
        {(unfolded ? entries : entries.slice(0, FEW)).map(({ name, shown }) => (
          <SkillTag
            key={name}
            name={name}
            tone={shown === "name_only" ? "outline" : "plain"}
            note={SHOWN_NOTES[shown]}
          />
        ))}
        {entries.length > FEW && (
          <button
            type="button"
            onClick={() => setUnfolded(!unfolded)}
            className="px-1 font-medium text-accent text-xs"
          >
            {unfolded ? "Show fewer" : `Show all ${formatCount(entries.length)}`}
          </button>
        )}
      </Tags>
    </>
  );
}

export function Carried({ bodies, session }: { bodies: Thread["carried"]; session: string }) {
  const links = useLinks();
  return bodies.map(({ skill, version, loaded_in }) => (
    <p key={skill} className="flex flex-wrap items-baseline gap-x-3">
      <SkillName name={skill} />
      {version && (
        <span className="text-muted">
          version <Version value={version} />
        </span>
      )}
      {loaded_in && (
        <Link href={links.task(loaded_in, session)} className="drill text-muted">
          See where it was loaded
        </Link>
      )}
    </p>
  ));
}

export function FeedbackNote({ item }: { item: FeedbackItem }) {
  return (
    <>
      {item.comment && <Quote text={item.comment} />}
      <p className="wrap-anywhere text-muted">
        {item.expected_skills.length > 0 && `Expected ${item.expected_skills.join(", ")} · `}
        {item.status === "dismissed" && "Dismissed in triage"}
        {item.status === "open" && "Waiting for triage"}
        {item.status === "promoted" && (
          <Link href="/evals" className="drill">
            Promoted to the eval set
          </Link>
        )}
      </p>
    </>
  );
}

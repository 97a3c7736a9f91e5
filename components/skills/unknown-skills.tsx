import { useQuery, useQueryClient } from "@tanstack/react-query";
import { TriangleAlert } from "lucide-react";
import { toast } from "sonner";
import type { List } from "@/core/api/common";
import type { UnknownSkill } from "@/core/api/skills";
import type { CaseContent } from "@/core/eval-case";
import { reportQuery } from "../data/use-report";
import { plural } from "../ui/format-numbers";

const TOAST_MS = 10_000;
const MOST_IN_TOAST = 3;

export const unknownAmong = (names: string[]) =>
  reportQuery<List<UnknownSkill>>("/unknown-skills", { names: names.join("\n") });

/** It moves to the next line whole, where a browser would break it at a hyphen. */
const Name = ({ children }: { children: string }) => (
  <bdi className="inline-block max-w-full font-mono text-xs">{children}</bdi>
);

interface UnknownSkillsProps {
  skills: string[];
  onReplace(name: string, closest: string): void;
}

/** Only a warning: a case may be written before its skill is. */
export function UnknownSkills({ skills, onReplace }: UnknownSkillsProps) {
  const { data } = useQuery({ ...unknownAmong(skills), enabled: skills.length > 0 });
  return (
    <div aria-live="polite" className="wrap-anywhere grid grid-cols-1 gap-1 text-xs empty:absolute">
      {data?.items.map(({ name, closest }) => (
        <p key={name} className="text-warn">
          No known skill is called <Name>{name}</Name>.{" "}
          {closest ? (
            <button
              type="button"
              onClick={() => onReplace(name, closest)}
              className="rounded-xs text-left font-medium text-accent underline"
            >
              Use <bdi className="font-mono">{closest}</bdi>
            </button>
          ) : (
            "Keep it if it is new."
          )}
        </p>
      ))}
    </div>
  );
}

/** Saving enters a name that was only typed, and closes the form before it can warn. */
export function useWarningAfterSave() {
  const client = useQueryClient();
  return async ({ expected_skills, forbidden_skills, isolate }: CaseContent) => {
    const names = [...expected_skills, ...forbidden_skills, ...isolate];
    if (names.length === 0) return;
    const answer = await client.fetchQuery(unknownAmong(names)).catch(() => undefined);
    if (!answer?.total) return;
    const id = toast(<NamedInVain {...answer} onClose={() => toast.dismiss(id)} />, {
      // Apart from the other toasts, which would cover it.
      position: "top-center",
      duration: TOAST_MS,
      classNames: { content: "min-w-0 flex-1" },
    });
  };
}

function NamedInVain({ items, total, onClose }: List<UnknownSkill> & { onClose(): void }) {
  return (
    <div className="wrap-anywhere grid grid-cols-1 gap-1">
      <p className="flex items-center gap-2 font-medium">
        <TriangleAlert aria-hidden className="size-4 shrink-0 text-warn" />
        The case names {plural(total, "unknown skill")}
        <button type="button" onClick={onClose} className="ml-auto shrink-0 rounded-xs text-accent">
          Close
        </button>
      </p>
      {items.slice(0, MOST_IN_TOAST).map(({ name, closest }) => (
        <p key={name}>
          <Name>{name}</Name>{" "}
          {closest && (
            <span className="text-muted">
              may be <Name>{closest}</Name>
            </span>
          )}
        </p>
      ))}
    </div>
  );
}

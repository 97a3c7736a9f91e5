import { useQuery } from "@tanstack/react-query";
import { ArrowRight } from "lucide-react";
import { unknownAmong } from "../skills/unknown-skills";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { useTaskParams } from "./use-tasks";

/** Someone who searches for a skill's name would miss every task that loaded it without naming it. */
export function SkillHint() {
  const [params, change] = useTaskParams();
  const skill = params.skill ? undefined : /^[/$]?(\S+)$/.exec(params.q?.trim() ?? "")?.[1];
  const unknown = useQuery({ ...unknownAmong(skill ? [skill] : []), enabled: skill !== undefined });
  if (!skill || unknown.data?.total !== 0) return null;
  const action = (
    <Button
      variant="quiet"
      onClick={() => change({ q: null, skill, relation: "in_context" }, { history: "push" })}
    >
      Tasks that had it in context <ArrowRight aria-hidden />
    </Button>
  );
  return (
    <Notice action={action}>
      <strong>{skill} is a skill.</strong> This search reads only prompts and replies.
    </Notice>
  );
}

import { listedText } from "../agents";
import type { Skill } from "../library";
import { withoutSecrets } from "../safe-text";

/** Words with which a description says when to load the skill. */
export const TRIGGER_CUE =
  /\b(?:when(?:ever)?|trigger(?:s|ed)?|if (?:the |a )?(?:user|you|asked)|(?:use[ds]?|invoked?|activates?|appl(?:y|ies)|load|run)(?: (?:this|it|the|skill|only|proactively|immediately|automatically))* (?:for|to|on|if|after|before|during|while|whenever|any ?time|in|at|as)|(?:ideal|best|useful|good|suitable|perfect) for|keywords?:)|当|触发|适用|用于|时使用|使用场景|とき|場合/i;

const EXCLUSION =
  /(?:\b(?:do not|don['’]t|never|not to be|should not be) (?:use[d]?|trigger|invoke|load|activate)\b|\bnot (?:intended |meant |suitable )?for\b|\bskip (?:when|if|for)\b|不适用|不用于|不要用|请勿)(?:e\.g\.|i\.e\.|[^.。\n]|\.(?=\S))*/gi;
const HAND_OFF = /\b(?:for [^.;]{1,160}\b(?:use|see|prefer)|use [^.;]{1,80} instead)\b[^.;]*/gi;

/** A description's claims, apart from its "not for X, use Y" clauses. */
export function claimsOf({ record }: Skill): { claims: string; exclusions: string } {
  const exclusions: string[] = [];
  const setAside = (clause: string) => {
    exclusions.push(clause);
    return ".";
  };
  const claims = withoutSecrets(listedText(record).slice(0, 4_000))
    .replace(/(?<=\S)\n(?=[a-z])/g, " ")
    .replace(EXCLUSION, setAside)
    .replace(/(?<=^|[.;(] ?)[^.;]+/g, (sentence) =>
      /^\s*(?:for|use)\b/i.test(sentence) ? sentence.replace(HAND_OFF, setAside) : sentence,
    );
  return { claims, exclusions: exclusions.join(" ") };
}

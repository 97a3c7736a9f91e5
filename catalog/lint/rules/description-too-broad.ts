import { quote } from "../../safe-text";
import { skillRule } from "../rule";
import { isPickedByDescription, lineOf } from "../skill-facts";
import { claimsOf } from "../triggers";
import { stemsOf } from "../words";

/** "Any task" is greedy; "any task involving PDFs" is not. */
const GREEDY = new RegExp(
  [
    /(?<!\bfrom )\b(?:any|all|every)(?: (?:kinds?|types?|sorts?) of)?(?: (?:user|coding|general))? (?:tasks?|requests?|questions?|prompts?|conversations?|responses?|messages?|situations?|problems?)(?= ?(?:[.;!)]|,(?! \w+,)|$|-| (?:and|or|at all|whatsoever|you|the user (?:has|asks|gives))\b))/,
    /\b(?:for|with|do|does|handles?|about) (?:anything|everything)(?= ?(?:[.,;!]|$| (?:and|or|else|you)\b))/,
    /\balways (?:use|load|invoke|activate|apply)(?: (?:this skill|this|it|me))?(?= ?(?:[.,;!]|$| first\b))/,
    /\b(?:general(?:[- ]purpose)?|all-purpose|universal|generic) (?:helper|assistant|skill|utility)\b/,
    /(?:任何|所有|一切)(?:任务|问题|请求|对话)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "i",
);

const VAGUE = new Set(
  stemsOf(`helper help helpful assistant assist utility util tool toolkit skill general generic various misc
  miscellaneous stuff thing task work use useful user need ask want handle provide support common different many
  some good simple file data document code process todo description`),
);
const FEWEST_WORDS = 2;

export const descriptionTooBroad = skillRule({
  id: "description-too-broad",
  severity: "warning",
  fix: "Name the files, tools or requests that this skill is for, and what it is not for.",
  *check(skill) {
    if (!isPickedByDescription(skill)) return;
    const line = lineOf(skill, "description");
    const { claims } = claimsOf(skill);
    const greedy = GREEDY.exec(claims)?.[0];
    if (greedy) yield { line, message: `${quote(greedy)} claims requests that belong to other skills.` };
    else if (new Set(stemsOf(claims).filter((word) => !VAGUE.has(word))).size < FEWEST_WORDS)
      yield { line, message: `${quote(claims)} says too little to be told from other skills.` };
  },
});

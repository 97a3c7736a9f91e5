import { quote } from "../../safe-text";
import { skillRule } from "../rule";
import { isPickedByDescription, lineOf } from "../skill-facts";

/** A user's words in quotation marks may well say "I". */
const QUOTED = /"[^"]{0,300}"|“[^”]{0,300}”|(?<!\w)'.{0,200}?'(?!\w)/g;
const OWN_VOICE =
  /(?<=^|[.!] )(?:I(?:['’](?:m|ll)| [a-z]+)|We(?:['’]ll| [a-z]+)|You(?:['’]re| (?:are|can|will))|Let me|(?:This skill |It )?(?:[Hh]elps|[Ll]ets|[Aa]llows) you)\b|(?<=^|。)我(?:可以|能|会|是)/;

export const descriptionNotThirdPerson = skillRule({
  id: "description-not-third-person",
  severity: "warning",
  fix: 'Describe the skill from outside: "Fills in PDF forms", not "I can" or "You can".',
  *check(skill) {
    if (!isPickedByDescription(skill)) return;
    const voice = OWN_VOICE.exec((skill.record.description ?? "").replace(QUOTED, '""'))?.[0];
    if (voice)
      yield {
        line: lineOf(skill, "description"),
        message: `The description says ${quote(voice)}, but agents read it as part of their own prompt.`,
      };
  },
});

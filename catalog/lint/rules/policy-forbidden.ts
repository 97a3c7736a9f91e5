import { quote } from "../../safe-text";
import { skillRule } from "../rule";
import { EVERY_FILE, searchFiles } from "../search-files";

export const policyForbidden = skillRule({
  id: "policy-forbidden",
  severity: "error",
  fix: "Remove it, or suppress this with the reason for the exception.",
  alsoCommands: true,
  *check(skill, { policy }) {
    for (const [index, { text = "", pattern, reason }] of policy.forbid.entries()) {
      // The match is not shown: a team's pattern may be for its own secrets.
      const what = text ? quote(text) : `what pattern ${index + 1} matches`;
      for (const { file, line } of searchFiles(skill, pattern ?? literally(text), EVERY_FILE))
        yield { file, line, message: `The team's policy forbids ${what}${reason ? `: ${reason}` : "."}` };
    }
  },
});

/** In any letter case, and whether accents are stored composed or apart. */
function literally(text: string): RegExp {
  const forms = [text.normalize("NFC"), text.normalize("NFD")];
  return new RegExp(forms.map((form) => form.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")).join("|"), "gi");
}

import { quote } from "../../safe-text";
import { skillRule } from "../rule";
import { declared, isForClaudeCode, lineOf } from "../skill-facts";

const LONGEST = 64;
const VALID = /^[a-z\d]+(?:-[a-z\d]+)*$/;
const VALID_ABROAD = /^[\p{Ll}\p{Lo}\d]+(?:-[\p{Ll}\p{Lo}\d]+)*$/u;

export const nameInvalid = skillRule({
  id: "name-invalid",
  severity: "error",
  fix: "Use up to 64 lower-case letters a-z, digits and single hyphens, as in pdf-forms.",
  *check(skill, config) {
    const name = declared(skill, "name");
    if (!name || (name.length <= LONGEST && VALID.test(name))) return;
    const fault = name.length > LONGEST ? `is over ${LONGEST} characters` : "breaks the naming rules";
    // Agents load a lower-case name in another script, though some validators refuse it.
    const isTolerated = isForClaudeCode(skill, config) || (name.length <= LONGEST && VALID_ABROAD.test(name));
    yield {
      line: lineOf(skill, "name"),
      severity: isTolerated ? "warning" : "error",
      message: `The name ${quote(name)} ${fault}.`,
    };
  },
});

import { fieldOrMetadata } from "../../reading/fields";
import { quote } from "../../safe-text";
import { skillRule } from "../rule";

export const policyRequired = skillRule({
  id: "policy-required",
  severity: "error",
  fix: "Add it to the front matter, or under metadata:.",
  *check(skill, { policy }) {
    for (const key of policy.require.map((it) => it.toLowerCase())) {
      const isGiven =
        key === "owner" ? skill.record.owners.length > 0 : fieldOrMetadata(skill.frontMatter, key)?.value;
      if (!isGiven) yield { message: `The team's policy requires ${quote(key)}.` };
    }
  },
});

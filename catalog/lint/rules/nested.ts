import { quote } from "../../safe-text";
import { skillRule } from "../rule";

export const nested = skillRule({
  id: "nested",
  severity: "info",
  fix: "Move it beside its parent, or make it a reference file of the parent.",
  *check({ parent, record }) {
    if (parent && record.scope !== "plugin")
      yield {
        message: `It lies inside the skill ${quote(parent.record.name)}, where some agents do not look.`,
      };
  },
});

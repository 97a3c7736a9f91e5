import { posix } from "node:path";
import { quote } from "../../safe-text";
import { skillRule } from "../rule";

export const deadLink = skillRule({
  id: "dead-link",
  severity: "error",
  fix: "Correct the path, add the file, or remove the link.",
  *check({ record, resources, file }) {
    for (const { path, from, line, exists } of record.references.files) {
      // A bare word, as in [title](url), is a blank in an example.
      if (
        exists ||
        !/[./]/.test(path.slice(path.startsWith(posix.dirname(from)) ? posix.dirname(from).length + 1 : 0))
      )
        continue;
      const name = posix.basename(path).toLowerCase();
      const meant = resources.find((it) => posix.basename(it.path).toLowerCase() === name);
      yield {
        file: from,
        line,
        severity: from === posix.basename(file) ? "error" : "warning",
        message: `The link to ${quote(path)} leads nowhere.`,
        fix: meant && `Did you mean ${quote(meant.path)}, from the skill's folder? Letter case counts.`,
      };
    }
  },
});

import type { List } from "@/core/api/common";
import type { SkillRow } from "@/core/api/skills";
import { useReport } from "../data/use-report";
import { plural } from "../ui/format-numbers";
import { InlineCommand } from "../ui/inline-command";
import { Notice } from "../ui/notice";

const NAMED = 3;

/** No finding is not the same as no fault. */
export function UnscannedNotice() {
  const query = { unscanned: true, bundled: false, limit: NAMED };
  const { items = [], total = 0 } = useReport<List<SkillRow>>("/skills", query).data ?? {};
  if (total === 0) return null;
  return (
    <Notice>
      <strong>
        {plural(total, "skill")} that agents had lately {total === 1 ? "was" : "were"} never scanned:
      </strong>{" "}
      {items.map(({ name }) => name).join(", ")}
      {total > NAMED && " and others"}. Run <InlineCommand>scan DIR</InlineCommand> on each project or plugin
      that has skills.
    </Notice>
  );
}

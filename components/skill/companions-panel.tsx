import { BOTH_COLUMN, PairVerdict, pairKey, TOGETHER_COLUMN } from "../conflicts/pair-columns";
import { useLinks } from "../filters/use-links";
import { EmptyState } from "../ui/empty-state";
import { ListPanel } from "../ui/list-panel";
import { SkillName } from "../ui/skill-name";
import { useCompanions } from "./use-skill";

export function CompanionsPanel({ skill }: { skill: string }) {
  return (
    <ListPanel
      label="Companions"
      term="together"
      report={useCompanions(skill)}
      more={{ href: useLinks().page("/conflicts", { skill }), label: "All pairs" }}
      rowKey={pairKey}
      columns={[
        {
          header: "Skill",
          width: 200,
          grows: true,
          cell: (pair) => (
            <div className="flex items-center gap-2">
              <SkillName name={pair.skills[pair.skills[0] === skill ? 1 : 0]} />
              {pair.verdict === "conflict" && <PairVerdict pair={pair} />}
            </div>
          ),
        },
        TOGETHER_COLUMN,
        BOTH_COLUMN,
      ]}
      empty={<EmptyState kind="no-data" title="It shared a context with no other skill" />}
    />
  );
}

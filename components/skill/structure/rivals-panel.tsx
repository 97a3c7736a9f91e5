import type { Rival } from "@/core/api/suggest";
import { useLinks } from "../../filters/use-links";
import { rankingColumns } from "../../suggest/ranking-columns";
import { Badge } from "../../ui/badge";
import { EmptyState } from "../../ui/empty-state";
import { WithCommand } from "../../ui/inline-command";
import { ListPanel } from "../../ui/list-panel";
import { Notice } from "../../ui/notice";
import { useRivals } from "../use-skill";

const COLUMNS = rankingColumns<Rival>({
  score: ["Likeness", "rivals"],
  words: ["Shared words", (row) => row.shared],
  mark: (row) => row.near_identical && <Badge tone="warn">Nearly the same</Badge>,
});

export function RivalsPanel({ skill }: { skill: string }) {
  const rivals = useRivals(skill);
  const { notice, total } = rivals.data ?? {};
  return (
    <>
      {notice && !!total && <Notice tone="warn">{notice}</Notice>}
      <ListPanel
        label="Nearest rivals"
        term="rivals"
        report={rivals}
        more={{ href: useLinks().page("/try"), label: "Try a prompt" }}
        columns={COLUMNS}
        rowKey={(row) => row.skill}
        empty={
          <EmptyState kind="no-data" title="No rivals to show">
            <WithCommand>{notice}</WithCommand>
          </EmptyState>
        }
      />
    </>
  );
}

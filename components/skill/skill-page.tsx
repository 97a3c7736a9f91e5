"use client";

import type { SkillDetail } from "@/core/api/skills";
import { ErrorsPanel } from "../errors/errors-panel";
import { useReportFilter } from "../filters/use-report-filter";
import { ReportPage } from "../shell/report-page";
import { LatencyPanel } from "../trend/latency-panel";
import { TREND_PANEL_HEIGHT } from "../trend/trend-panel";
import { Loaded } from "../ui/loaded";
import { Day } from "../ui/time";
import { CompanionsPanel } from "./companions-panel";
import { CostPanel, TriggersPanel, UsePanel } from "./fact-panels";
import { FeedbackPanel } from "./feedback-panel";
import { SkillHeadline } from "./skill-headline";
import { useSkill } from "./use-skill";
import { VersionsPanel } from "./versions-panel";

export function SkillPage({ name }: { name: string }) {
  const skill = useSkill(name, useReportFilter());
  return (
    <ReportPage
      parent={{ name: "Skills", path: "/skills" }}
      title={<span className="font-mono">{name}</span>}
      lead={skill.data ? <Lifetime skill={skill.data} /> : "\u00a0"}
    >
      <section aria-label="Trend" className="card">
        <Loaded report={skill} height={TREND_PANEL_HEIGHT}>
          {(data) => <SkillHeadline skill={data} />}
        </Loaded>
      </section>
      {skill.data && (
        <>
          <div className="grid gap-4 md:grid-cols-3">
            <TriggersPanel skill={skill.data} />
            <UsePanel skill={skill.data} />
            <CostPanel skill={skill.data} />
          </div>
          <VersionsPanel skill={name} />
          <ErrorsPanel skill={name} />
          <div className="grid gap-4 xl:grid-cols-[3fr_2fr]">
            <CompanionsPanel skill={name} />
            <LatencyPanel skill={name} />
          </div>
          <FeedbackPanel skill={name} />
        </>
      )}
    </ReportPage>
  );
}

function Lifetime({ skill }: { skill: SkillDetail }) {
  return (
    <>
      First seen: <Day value={skill.first_seen} /> · Last loaded: <Day value={skill.last_loaded} />
    </>
  );
}

"use client";

import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { CatalogEntry } from "@/core/api/catalog";
import type { SkillDetail } from "@/core/api/skills";
import { useLinks } from "../filters/use-links";
import { useReportFilter } from "../filters/use-report-filter";
import { FindingsList } from "../findings/findings-list";
import { useFindings } from "../findings/use-findings";
import { ReportPage } from "../shell/report-page";
import { HowToScan } from "../skills/how-to-scan";
import { LastLoaded } from "../skills/last-loaded";
import { SkillMarks } from "../skills/skill-marks";
import { TREND_PANEL_HEIGHT } from "../trend/trend-panel";
import { useTrend } from "../trend/use-trend";
import { Loaded } from "../ui/loaded";
import { Tabs } from "../ui/tabs";
import { Day } from "../ui/time";
import { ChangesTab } from "./changes/changes-tab";
import { CopiesTab } from "./copies/copies-tab";
import { SkillNotices } from "./skill-notices";
import { RivalsPanel } from "./structure/rivals-panel";
import { StructureTab } from "./structure/structure-tab";
import { TextTab } from "./text/text-tab";
import { UsageTab } from "./usage-tab";
import { useCatalogEntry, useSkill } from "./use-skill";

const TABS = {
  usage: "Usage",
  text: "Text",
  changes: "Changes",
  findings: "Findings",
  structure: "Structure",
  copies: "Copies and names",
};
type Tab = keyof typeof TABS;
const TAB_NAMES = Object.keys(TABS) as Tab[];

export function SkillPage({ name }: { name: string }) {
  const filter = useReportFilter();
  const skill = useSkill(name, filter);
  const entry = useCatalogEntry(name);
  const [tab] = useQueryState("tab", parseAsStringLiteral(TAB_NAMES).withDefault("usage"));
  // For the chart, which is drawn only once these two have answered.
  useTrend(tab === "usage" ? filter : undefined, name);
  const both = {
    data: skill.data && entry.data && { skill: skill.data, entry: entry.data },
    error: skill.error ?? entry.error,
    outdated: skill.outdated || entry.outdated,
    retry: () => [skill.retry(), entry.retry()],
  };
  return (
    <ReportPage
      parent={{ name: "Skills", path: "/skills" }}
      title={<span className="font-mono">{name}</span>}
      lead={skill.data ? <Lifetime skill={skill.data} /> : "\u00a0"}
      needs="skills"
      unfiltered={tab !== "usage" && tab !== "copies"}
    >
      <Loaded report={both} height={TREND_PANEL_HEIGHT}>
        {(data) => <Sections {...data} tab={tab} askedFor={name} />}
      </Loaded>
    </ReportPage>
  );
}

function Lifetime({ skill }: { skill: SkillDetail }) {
  return (
    <span className="flex flex-wrap items-center gap-x-2">
      <SkillMarks skill={skill} />
      <span>
        First seen: <Day value={skill.first_seen} /> · Last loaded: <LastLoaded day={skill.last_loaded} />
      </span>
    </span>
  );
}

interface SectionsProps {
  skill: SkillDetail;
  entry: CatalogEntry;
  tab: Tab;
}

function Sections({ skill, entry, tab, askedFor }: SectionsProps & { askedFor: string }) {
  const links = useLinks();
  const counts: Partial<Record<Tab, number>> = {
    changes: entry.revisions.filter(({ previous }) => previous !== null).length,
    findings: useFindings({ skill: entry.name }).data?.total,
  };
  return (
    <div className="flex flex-col gap-4">
      <div className="-mt-2">
        {skill.description && (
          <p title={skill.description} className="wrap-anywhere mb-2 line-clamp-2 max-w-4xl">
            {skill.description}
          </p>
        )}
        <Tabs
          label="Parts of this skill"
          tabs={TAB_NAMES.map((each) => ({
            label: TABS[each],
            href: links.skill(entry.name, { tab: each === "usage" ? null : each }),
            current: each === tab,
            count: counts[each],
          }))}
        />
      </div>
      {tab === "usage" && <SkillNotices entry={entry} askedFor={askedFor} />}
      <Section tab={tab} skill={skill} entry={entry} />
    </div>
  );
}

function Section({ tab, skill, entry }: SectionsProps) {
  if (tab === "usage") return <UsageTab skill={skill} />;
  if (tab === "copies") return <CopiesTab entry={entry} />;
  const scanned = entry.copies.find(({ revision }) => revision !== null);
  if (!scanned) {
    return (
      <>
        <HowToScan title="This skill has not been scanned" />
        {tab === "structure" && skill.description && <RivalsPanel skill={entry.name} />}
      </>
    );
  }
  if (tab === "text") return <TextTab entry={entry} current={scanned} />;
  if (tab === "changes") return <ChangesTab entry={entry} />;
  if (tab === "findings") return <FindingsList skill={entry.name} />;
  return <StructureTab entry={entry} copy={scanned} />;
}

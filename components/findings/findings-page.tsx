"use client";

import { useWorkspace } from "../data/workspace";
import { PageHeader } from "../shell/page-header";
import { HowToScan } from "../skills/how-to-scan";
import { FindingsList } from "./findings-list";
import { UnscannedNotice } from "./unscanned-notice";

export function FindingsPage() {
  return (
    <>
      <PageHeader title="Findings" lead="What the linter found in your skills, and how to fix it." />
      {useWorkspace().has_scan ? (
        <>
          <UnscannedNotice />
          <FindingsList />
        </>
      ) : (
        <HowToScan title="No skill has been scanned" />
      )}
    </>
  );
}

import { ChevronDown, Download } from "lucide-react";
import { useState } from "react";
import { CASE_FORMATS, type CaseFormat, type ExportPreview } from "@/core/api/cases";
import { apiUrl } from "../data/client";
import { useCli, useNeedsKey } from "../data/session";
import { useReport } from "../data/use-report";
import { Button, buttonStyle } from "../ui/button";
import { Command } from "../ui/command";
import { plural } from "../ui/format-numbers";
import { Popover } from "../ui/popover";
import { useEvalCommands } from "./how-to-run";

const FORMATS: Record<CaseFormat, [name: string, holds: string]> = {
  skillwatch: ["Skillwatch", "cases.yaml, to commit and run"],
  "skill-creator": ["skill-creator", "Trigger lists and evals.json"],
  "claude-plugin-eval": ["claude plugin eval", "A folder for each case"],
  promptfoo: ["promptfoo", "promptfooconfig.yaml"],
  jsonl: ["JSONL", "A case on each line"],
};

export function ExportLink({
  format,
  name,
  primary,
}: {
  format: CaseFormat;
  name: string;
  primary?: boolean;
}) {
  return (
    <a
      href={apiUrl("/cases/export", { format })}
      download
      className={buttonStyle(primary ? "primary" : "secondary")}
    >
      <Download aria-hidden />
      Download {name}
    </a>
  );
}

export function ExportMenu() {
  return (
    <Popover
      label="Export"
      trigger={
        <Button icon={ChevronDown} className="flex-row-reverse">
          Export
        </Button>
      }
    >
      <ExportForm />
    </Popover>
  );
}

function ExportForm() {
  const [format, setFormat] = useState<CaseFormat>("skillwatch");
  const preview = useReport<ExportPreview>("/cases/export/preview", { format });
  const needsKey = useNeedsKey();
  const cli = useCli();
  const { run } = useEvalCommands();
  // Where `eval run` looks for them.
  const out = format === "skillwatch" ? "evals" : ".";
  const ready = preview.outdated ? undefined : preview.data;
  return (
    <div className="grid max-h-(--radix-popover-content-available-height) w-96 max-w-full grid-cols-1 gap-3 overflow-y-auto p-3">
      <fieldset aria-label="Format" className="-mx-1 min-w-0">
        {CASE_FORMATS.map((value) => (
          <label key={value} className="flex h-8 items-center gap-2 rounded-md px-1 hover:bg-wash">
            <input
              type="radio"
              name="format"
              checked={format === value}
              onChange={() => setFormat(value)}
              className="accent-accent"
            />
            <span className="whitespace-nowrap font-medium">{FORMATS[value][0]}</span>{" "}
            <span className="ml-auto truncate text-muted text-xs">{FORMATS[value][1]}</span>
          </label>
        ))}
      </fieldset>
      {!!ready?.notes.length && (
        <ul
          aria-label="What this format cannot express"
          className="wrap-anywhere grid gap-1 rounded-lg bg-warn-wash px-3 py-2 text-warn text-xs"
        >
          {ready.notes.map(({ note, case_ids }) => (
            <li key={note}>
              {note}
              {case_ids.length > 0 && ` (${plural(case_ids.length, "case")})`}.
            </li>
          ))}
        </ul>
      )}
      <ExportLink primary format={format} name={ready?.name ?? "…"} />
      <div>
        <p className="mb-1.5 text-muted text-xs">
          To merge with the files that you have, run this in their repository
          {needsKey && ", with a CI or read key in SKILLWATCH_KEY"}:
        </p>
        <Command name="the export command">{`${cli} eval export --format ${format} --out ${out} --url ${location.origin}`}</Command>
      </div>
      {format === "skillwatch" && (
        <div>
          <p className="mb-1.5 text-muted text-xs">Then run the gate:</p>
          <Command name="the gate’s command">{run()}</Command>
        </div>
      )}
    </div>
  );
}

import { structuredPatch } from "diff";
import type { DiffQuery, RevisionDiff, RevisionRow, RevisionText } from "@/core/api/catalog";
import { formatTime } from "@/core/days";
import { Refusal } from "@/core/refusal";
import type { RevisionRecord } from "@/db/catalog-store";
import type { Tables } from "@/db/store";
import type { ReportContext } from "./period";

/** Past this many changed lines the search for the shortest diff takes too long, and says little. */
const LONGEST_EDIT = 4_000;

export const toRevisionRow = ({
  id,
  copy,
  seenAt,
  version,
  previous,
  tokens,
}: Omit<RevisionRecord, "text">): RevisionRow => ({
  id,
  copy,
  seen_at: formatTime(seenAt),
  version,
  previous,
  tokens,
});

function requireRevision({ catalog }: Tables, id: number): RevisionRecord {
  const revision = catalog.revisionOf(id);
  if (!revision) throw new Refusal(404, "not_found", "No revision has that id.");
  return revision;
}

export function getRevision({ tables }: ReportContext, { id }: { id: number }): RevisionText {
  const revision = requireRevision(tables, id);
  const [place] = [...tables.catalog.current().skills.values()].flatMap(({ name, copies }) =>
    copies.filter((copy) => copy.id === revision.copy).map(({ path }) => ({ skill: name, path })),
  );
  return {
    ...toRevisionRow(revision),
    skill: "",
    path: "",
    ...place,
    text: revision.text,
    body_line: revision.bodyLine,
  };
}

export function getDiff({ tables }: ReportContext, { from, to }: DiffQuery): RevisionDiff {
  const [before = "", after = ""] = [from, to].map((id) => requireRevision(tables, id).text);
  const signed = (sign: string, text: string) =>
    text
      .replace(/\n$/, "")
      .split("\n")
      .map((line) => sign + line);
  const patch = structuredPatch("", "", before, after, "", "", { context: 3, maxEditLength: LONGEST_EDIT });
  const found = patch?.hunks ?? [
    { oldStart: 1, newStart: 1, lines: [...signed("-", before), ...signed("+", after)] },
  ];

  const hunks = found.map(({ oldStart, newStart, lines }) => {
    let [oldLine, newLine] = [oldStart, newStart];
    return lines
      .filter((line) => !line.startsWith("\\"))
      .map((line) => {
        const change = line.startsWith("+") ? "added" : line.startsWith("-") ? "removed" : "same";
        return {
          change,
          old_line: change === "added" ? null : oldLine++,
          new_line: change === "removed" ? null : newLine++,
          text: line.slice(1),
        } as const;
      });
  });
  const count = (change: string) => hunks.flat().filter((line) => line.change === change).length;
  return { added: count("added"), removed: count("removed"), hunks };
}

import { parseAsInteger, parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import type { CatalogEntry, RevisionText, SkillCopy } from "@/core/api/catalog";
import { parseAsFlag } from "../../filters/url-filters";
import { useLinks } from "../../filters/use-links";
import { EmptyState } from "../../ui/empty-state";
import { MoreLink } from "../../ui/link";
import { Loaded } from "../../ui/loaded";
import { Markdown } from "../../ui/markdown";
import { Notice } from "../../ui/notice";
import { Panel } from "../../ui/panel";
import { Segmented } from "../../ui/segmented";
import { SourceText } from "../../ui/source-text";
import { Instant } from "../../ui/time";
import { Version } from "../../ui/version";
import { useRevision } from "../use-skill";
import { CopyFacts } from "./copy-facts";
import { SourceLines } from "./source-lines";

/** Rendering more than this would freeze the page for seconds. */
const LONGEST_RENDERED = 200_000;

const PARAMS = {
  revision: parseAsInteger,
  library: parseAsString,
  file: parseAsString,
  line: parseAsInteger,
  /** Set by a task's page, which had no better text to lead to. */
  doubt: parseAsFlag,
  view: parseAsStringLiteral(["source"] as const),
};

export function TextTab({ entry, current }: { entry: CatalogEntry; current: SkillCopy }) {
  const [{ revision, library, file, doubt }] = useQueryStates(PARAMS);
  const links = useLinks();
  const named =
    file === null
      ? current
      : entry.copies.find((copy) => copy.path === file && (library ?? copy.library) === copy.library);
  const shown = entry.revisions.find(({ id }) => id === (revision ?? named?.revision));
  const copy = entry.copies.find(({ id }) => id === shown?.copy);
  const toCurrent = <MoreLink href={links.skill(entry.name, { tab: "text" })}>See the current text</MoreLink>;
  if (!shown || !copy) {
    return (
      <div className="card">
        <EmptyState kind="no-match" title="This skill has no such text" action={toCurrent} />
      </div>
    );
  }
  return (
    <>
      {doubt && (
        <Notice tone="warn">
          <strong>The task may have had other words.</strong> This text was scanned on{" "}
          <Instant value={shown.seen_at} />. The task’s page gives the command that finds its own in git.
        </Notice>
      )}
      {!doubt && shown.id !== copy.revision && (
        <Notice action={toCurrent}>
          <strong>This is an earlier text,</strong> scanned on <Instant value={shown.seen_at} />.
        </Notice>
      )}
      <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-[minmax(0,1fr)_22rem]">
        <TextPanel key={shown.id} skill={entry.name} id={shown.id} version={shown.version} />
        <CopyFacts copy={copy} />
      </div>
    </>
  );
}

function TextPanel({ skill, id, version }: { skill: string; id: number; version: string }) {
  const [{ line, view }, change] = useQueryStates(PARAMS);
  const report = useRevision(id);
  const links = useLinks();
  const tooLong = (report.data?.text.length ?? 0) > LONGEST_RENDERED;
  const asSource = view === "source" || line !== null || tooLong;
  return (
    <Panel
      title="Text"
      note={<Version value={version} />}
      actions={
        tooLong ? (
          <span className="pr-2 text-muted text-xs">Too long to render</span>
        ) : (
          <Segmented
            label="View"
            value={asSource ? "source" : "rendered"}
            options={[
              { value: "rendered", label: "Rendered" },
              { value: "source", label: "Source" },
            ]}
            onChange={(value) => change({ view: value === "source" ? value : null, line: null })}
          />
        )
      }
    >
      <div className="border-t">
        <Loaded report={report} height={480}>
          {(revision) =>
            asSource ? (
              <SourceLines
                text={revision.text}
                chosen={line}
                // A link names the revision, so that it leads to the same words after an edit.
                hrefOf={(number) => links.skill(skill, { tab: "text", revision: id, line: number })}
                onChoose={(number) => change({ revision: id, line: number, file: null, library: null })}
              />
            ) : (
              <Rendered revision={revision} />
            )
          }
        </Loaded>
      </div>
    </Panel>
  );
}

function Rendered({ revision: { text, body_line } }: { revision: RevisionText }) {
  const lines = text.split("\n");
  const frontMatter = lines
    .slice(0, body_line - 1)
    .filter((line) => line.trim() !== "---")
    .join("\n")
    .trim();
  const body = lines.slice(body_line - 1).join("\n");
  return (
    <>
      {frontMatter && (
        <pre className="user-text border-b bg-canvas px-4 py-3 text-muted text-xs leading-5 sm:px-6">
          <SourceText text={frontMatter} />
        </pre>
      )}
      <div className="p-4 sm:p-6">
        {body.trim() ? <Markdown text={body} /> : <p className="text-muted">The body is empty.</p>}
      </div>
    </>
  );
}

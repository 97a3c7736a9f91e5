"use client";

import { type FormEvent, useState } from "react";
import type { Suggestion, Suggestions } from "@/core/api/suggest";
import { useWorkspace } from "../data/workspace";
import { submitOnEnter } from "../keys/form-keys";
import { PageHeader } from "../shell/page-header";
import { HowToScan } from "../skills/how-to-scan";
import { Button } from "../ui/button";
import { DataTable } from "../ui/data-table";
import { EmptyState } from "../ui/empty-state";
import { WithCommand } from "../ui/inline-command";
import { Kbd } from "../ui/kbd";
import { Loaded } from "../ui/loaded";
import { Notice } from "../ui/notice";
import { Panel } from "../ui/panel";
import { rankingColumns } from "./ranking-columns";
import { useSuggestions } from "./use-suggestions";

const COLUMNS = rankingColumns<Suggestion>({
  score: ["Score", "score"],
  words: ["Matched words", (row) => row.matched],
});

const METHODS: Record<Suggestions["method"], string> = {
  words: "By words, offline",
  blend: "By words and embeddings",
};

export function SuggestPage() {
  return (
    <>
      <PageHeader title="Try a prompt" lead="Which skills fit a request, and which words decide it." />
      {useWorkspace().has_catalog ? <TryAPrompt /> : <HowToScan title="There are no skills to rank yet" />}
    </>
  );
}

function TryAPrompt() {
  // Not in the URL: a prompt can be private, and addresses are kept and shared.
  const [prompt, setPrompt] = useState("");
  const ranking = useSuggestions(prompt);
  const { items = [], notice, method } = ranking.data ?? {};

  function rank(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const typed = String(new FormData(event.currentTarget).get("prompt")).trim();
    if (typed && typed === prompt) ranking.retry();
    setPrompt(typed);
  }

  return (
    <>
      <form onSubmit={rank} className="card -outline-offset-1 outline-accent has-[textarea:focus]:outline-2">
        <textarea
          name="prompt"
          aria-label="Prompt"
          placeholder="Write a request as someone would ask an agent"
          onKeyDown={submitOnEnter}
          className="field-sizing-content wrap-anywhere block max-h-60 min-h-20 w-full resize-none px-4 py-3 text-base outline-none placeholder:text-muted"
        />
        <div className="flex items-center justify-between gap-4 pr-3 pb-3 pl-4">
          <p className="text-muted text-xs">
            The prompt is not stored. An agent’s model may choose otherwise.
          </p>
          <Button type="submit" variant="primary">
            Rank skills <Kbd>↵</Kbd>
          </Button>
        </div>
      </form>
      {prompt && notice && items.length > 0 && <Notice tone="warn">{notice}</Notice>}
      {prompt && (
        <Panel title="Ranking" note={method && METHODS[method]}>
          <Loaded report={ranking} height={320}>
            {() =>
              items.length > 0 ? (
                <DataTable label="Ranking" columns={COLUMNS} rows={items} rowKey={(row) => row.skill} />
              ) : (
                <EmptyState kind="no-match" title="No skill fits this prompt">
                  <WithCommand>{notice}</WithCommand>
                </EmptyState>
              )
            }
          </Loaded>
        </Panel>
      )}
    </>
  );
}

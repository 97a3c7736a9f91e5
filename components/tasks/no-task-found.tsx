import { Search } from "lucide-react";
import { searchWords } from "@/core/search-words";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { plural } from "../ui/format-numbers";
import { InlineCommand } from "../ui/inline-command";
import { tellingWords } from "./telling-words";
import { useTaskParams, useWordSearches } from "./use-tasks";

/** `isOutdated`: it was an earlier search that found nothing. */
export function NoTaskFound({ isOutdated }: { isOutdated: boolean }) {
  const [params, change] = useTaskParams();
  const q = params.q ?? "";
  const searches = useWordSearches(params, isOutdated ? [] : tellingWords(q));
  return (
    <EmptyState
      kind="no-match"
      title="No task meets these conditions"
      action={
        <div className="grid grid-cols-1 justify-items-center gap-4">
          {searches.length > 0 && (
            <fieldset className="flex min-w-0 max-w-full flex-wrap justify-center gap-2">
              <legend className="mx-auto mb-2 font-medium">Search for one word instead</legend>
              {searches.map(({ word, tasks }) => (
                <Button
                  key={word}
                  icon={Search}
                  className="max-w-full"
                  onClick={() => change({ q: word }, { history: "push" })}
                >
                  <span className="truncate">{word}</span>{" "}
                  <span className="font-normal text-muted">{plural(tasks, "task")}</span>
                </Button>
              ))}
            </fieldset>
          )}
          <Button onClick={() => change(null)}>Show all tasks</Button>
          {q && (
            <p className="text-balance text-muted text-xs leading-5">
              Only rated tasks have their prompt and reply, unless people opted in. Find another by its day
              and, under Filter, its user; or ask them to run <InlineCommand>import --prompts</InlineCommand>.
            </p>
          )}
        </div>
      }
    >
      {searchWords(q).length > 1 && "A task must hold every word."}
    </EmptyState>
  );
}

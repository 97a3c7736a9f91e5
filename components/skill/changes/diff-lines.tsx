import clsx from "clsx";
import { EmptyState } from "../../ui/empty-state";
import { plural } from "../../ui/format-numbers";
import { Loaded } from "../../ui/loaded";
import { SourceText } from "../../ui/source-text";
import { useDiff } from "../use-skill";

const CHANGES = {
  added: { sign: "+", Text: "ins", row: "bg-good-wash", mark: "text-good" },
  removed: { sign: "−", Text: "del", row: "bg-bad-wash", mark: "text-bad" },
  same: { sign: "", Text: "span", row: "", mark: "" },
} as const;

const NUMBER = "w-9 shrink-0 select-none text-right text-muted sm:w-10";

export function DiffLines({ from, to }: { from: number; to: number }) {
  return (
    <Loaded report={useDiff(from, to)} height={280}>
      {({ added, removed, hunks }) =>
        hunks.length === 0 ? (
          <EmptyState kind="all-clear" title="The two texts are the same" />
        ) : (
          <>
            {hunks.map((hunk) => (
              <ol
                key={`${hunk[0]?.old_line}/${hunk[0]?.new_line}`}
                className="border-b py-2 font-mono text-xs leading-6"
              >
                {hunk.map(({ change, old_line, new_line, text }) => {
                  const { sign, Text, row, mark } = CHANGES[change];
                  return (
                    <li key={`${old_line}/${new_line}`} className={clsx("flex", row)}>
                      <span className={clsx(NUMBER, "max-sm:hidden")}>{old_line}</span>
                      <span className={NUMBER}>{new_line}</span>
                      <span className={clsx("w-7 shrink-0 select-none text-center", mark)}>{sign}</span>
                      <Text className="user-text min-w-0 pr-4 no-underline">
                        <SourceText text={text} />
                      </Text>
                    </li>
                  );
                })}
              </ol>
            ))}
            <p className="px-4 py-2.5 text-muted text-xs">
              {plural(added, "line")} added, {plural(removed, "line")} removed
            </p>
          </>
        )
      }
    </Loaded>
  );
}

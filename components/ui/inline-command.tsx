import { useCli } from "../data/session";
import { withWholeWords } from "./command";

/** A command of the CLI within a sentence, as this reader can run it. `children` is what follows `skillwatch`. */
export function InlineCommand({ children }: { children: string }) {
  return <code className="user-text text-xs">{withWholeWords(`${useCli()} ${children}`)}</code>;
}

/** A sentence of the server's, in which a command stands between backticks. */
export function WithCommand({ children }: { children?: string | null }) {
  const [before, words, after] = (children ?? "").split(/`skillwatch ([^`]+)`/);
  return (
    <>
      {before}
      {words && <InlineCommand>{words}</InlineCommand>}
      {after}
    </>
  );
}

import { useCli } from "../data/session";
import { cliCommand } from "../sources/commands";
import { withWholeWords } from "./command";

interface InlineCommandProps {
  /** What follows `skillwatch`. */
  children: string;
  /** Adds no `--url` that aims it at this server. */
  asWritten?: boolean;
}

/** A command of the CLI within a sentence, as this reader can run it. */
export function InlineCommand({ children, asWritten }: InlineCommandProps) {
  const cli = useCli();
  const command = asWritten ? `${cli} ${children}` : cliCommand(cli, children);
  return <code className="user-text text-xs">{withWholeWords(command)}</code>;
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

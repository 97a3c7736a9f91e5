import clsx from "clsx";
import { Check, Copy } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { toast } from "sonner";
import { Button } from "./button";

/** A browser would break a line at any hyphen, even between a flag's two, and a long path at any letter. */
export const withWholeWords = (command: string) =>
  command.split(/(\w+:\/\/\S+|[^\s/]+\/*)/).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      // biome-ignore lint/suspicious/noArrayIndexKey: the parts never move
      <span key={index} className="inline-block max-w-full">
        {part}
      </span>
    ),
  );

export function Command({ name, children }: { name: string; children: string }) {
  const code = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState(false);

  async function copy() {
    try {
      await navigator.clipboard.writeText(children);
      setCopied(true);
      setTimeout(() => setCopied(false), 2000);
    } catch {
      if (code.current) getSelection()?.selectAllChildren(code.current);
      toast("The browser refused to copy. The command is selected: copy it by hand.");
    }
  }

  return (
    <div className="flex items-start gap-2 rounded-lg border bg-canvas py-1.5 pr-1.5 pl-3">
      <code ref={code} className="user-text min-w-0 flex-1 py-1 text-xs leading-5">
        {withWholeWords(children)}
      </code>
      <Button variant="quiet" icon={copied ? Check : Copy} onClick={copy}>
        <span className="max-sm:sr-only">{copied ? "Copied" : "Copy"}</span>
        <span className="sr-only"> {name}</span>
      </Button>
    </div>
  );
}

interface CommandStepProps {
  title: string;
  note: ReactNode;
  className?: string;
  children: string;
}

/** A command, with what it is for. */
export function CommandStep({ title, note, className, children }: CommandStepProps) {
  return (
    <div className={clsx("grid grid-cols-1 items-start", className)}>
      <h3 className="font-semibold">{title}</h3>
      <p className="mb-2 text-muted">{note}</p>
      <Command name={`the command: ${title}`}>{children}</Command>
    </div>
  );
}

import { shellWord } from "@/core/shell-word";
import { useCli } from "../data/session";
import { KeyStep } from "../sources/key-step";
import { Command, CommandStep } from "../ui/command";
import { Panel } from "../ui/panel";

export function useEvalCommands() {
  const cli = useCli();
  const url = `--url ${location.origin}`;
  return {
    exportCases: `${cli} eval export --out evals ${url}`,
    run: (flags = "--baseline latest") => `${cli} eval run evals/cases.yaml ${flags} ${url}`,
  };
}

export function HowToRun({ title }: { title: string }) {
  const { exportCases, run } = useEvalCommands();
  return (
    <Panel title={title}>
      <div className="grid grid-cols-1 gap-4 px-4 pb-4 lg:grid-cols-2">
        <KeyStep scope="a CI" className="col-span-full" />
        <CommandStep title="1. Commit the cases" note="In the repository that holds your skills.">
          {exportCases}
        </CommandStep>
        <CommandStep title="2. Run them" note="With Claude Code, or add --agent codex. It calls the model.">
          {run()}
        </CommandStep>
      </div>
    </Panel>
  );
}

export function HowToIsolate({ caseId }: { caseId: string }) {
  const { exportCases, run } = useEvalCommands();
  return (
    <>
      <KeyStep scope="a CI" />
      <p className="text-muted">Run it in the repository that holds your skills. It calls the model.</p>
      <Command name="the command that runs the test">
        {`${exportCases} &&\n${run(`--case ${shellWord(caseId)} --isolate`)}`}
      </Command>
    </>
  );
}

import { FlaskConical } from "lucide-react";
import { type FormEvent, useState } from "react";
import type { EvalCase } from "@/core/api/cases";
import type { PairIsolation } from "@/core/api/pairs";
import { HowToIsolate } from "../../evals/how-to-run";
import { useLinks } from "../../filters/use-links";
import { Badge, type Tone } from "../../ui/badge";
import { Button } from "../../ui/button";
import { MoreLink } from "../../ui/link";
import { Loaded } from "../../ui/loaded";
import { Panel } from "../../ui/panel";
import { Quote } from "../../ui/quote";
import { Instant } from "../../ui/time";
import { type Skills, usePairDecisions, usePairIsolation } from "../use-pairs";

type Result = NonNullable<PairIsolation["result"]>;

const FINDINGS: Record<Result["finding"], { label: string; tone: Tone; meaning: string }> = {
  clash: { label: "Clash", tone: "bad", meaning: "It passes with one skill alone, and fails with both." },
  clear: { label: "No clash", tone: "good", meaning: "It passes with both." },
  fails_anyway: {
    label: "Fails anyway",
    tone: "warn",
    meaning: "It fails with each skill alone too, so it says nothing of the pair. Check the case.",
  },
  undecided: { label: "Undecided", tone: "neutral", meaning: "The attempts disagree, or gave no result." },
};

export function IsolationPanel({ skills }: { skills: Skills }) {
  const report = usePairIsolation(skills);
  const links = useLinks();
  const made = report.data?.case;
  return (
    <Panel
      title="Isolation test"
      note="One request, run with each skill alone and with both"
      actions={
        made && (
          <MoreLink href={links.page(`/evals/cases/${encodeURIComponent(made.id)}`)}>Open the case</MoreLink>
        )
      }
    >
      <Loaded report={report} height={120}>
        {({ case: found, source, result }) => (
          <div className="px-4 pb-4">
            {found ? <MadeCase made={found} result={result} /> : <NewCase skills={skills} source={source} />}
          </div>
        )}
      </Loaded>
    </Panel>
  );
}

function NewCase({ skills, source }: Pick<PairIsolation, "skills" | "source">) {
  const { isolate } = usePairDecisions(skills);
  const [prompt, setPrompt] = useState("");
  const submit = (event: FormEvent) => {
    event.preventDefault();
    void isolate(source ? undefined : prompt);
  };
  return (
    <form onSubmit={submit} className="grid grid-cols-1 gap-2">
      {source ? (
        <>
          <p className="text-muted">From a task with both that went badly:</p>
          <Quote text={source.prompt} />
        </>
      ) : (
        <label className="grid grid-cols-1 gap-2 text-muted">
          No task with both that went badly has a known prompt. Write a request that calls for both skills:
          <textarea
            required
            value={prompt}
            onChange={(event) => setPrompt(event.target.value)}
            className="field field-sizing-content max-h-60 min-h-14 w-full text-ink"
          />
        </label>
      )}
      <Button type="submit" variant="primary" icon={FlaskConical} className="mt-1 justify-self-start">
        Make an isolation test
      </Button>
    </form>
  );
}

function MadeCase({ made, result }: { made: EvalCase; result: Result | null }) {
  return (
    <div className="grid grid-cols-1 gap-x-10 gap-y-4 xl:grid-cols-2">
      <div className="grid grid-cols-1 content-start gap-2">
        <Quote text={made.prompt} />
        <HowToIsolate caseId={made.id} />
      </div>
      {result ? (
        <RunResult result={result} />
      ) : (
        <p className="grid place-items-center rounded-lg border border-dashed p-4 text-center text-muted">
          Not run yet. The result will show here.
        </p>
      )}
    </div>
  );
}

function RunResult({ result: { finding, arms, ended_at, current } }: { result: Result }) {
  const { label, tone, meaning } = FINDINGS[finding];
  return (
    <div className="min-w-0">
      <p className="text-muted">
        <Badge tone={current ? tone : "neutral"}>{label}</Badge> {meaning}
      </p>
      <dl className="my-2">
        {arms.map(({ forced, passed, scored }) => (
          <div key={JSON.stringify(forced)} className="flex justify-between gap-4 border-b py-1.5">
            <dt className="wrap-anywhere">{forced.length > 1 ? "Both" : `Only ${forced[0]}`}</dt>
            <dd className="shrink-0 tabular-nums">
              {scored > 0 ? `${passed} of ${scored} passed` : "No result"}
            </dd>
          </div>
        ))}
      </dl>
      <p className="text-muted text-xs">
        Ran <Instant value={ended_at} />.{!current && " The case has changed since: run it again."}
      </p>
    </div>
  );
}

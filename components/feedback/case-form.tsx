import { type FormEvent, useEffectEvent, useId, useLayoutEffect, useRef, useState } from "react";
import { useHotkeys } from "react-hotkeys-hook";
import type { TriageItem } from "@/core/api/triage";
import { findCaseFault } from "@/core/case-faults";
import type { CaseContent } from "@/core/eval-case";
import { LIMITS } from "@/core/limits";
import { type Gap, namesBlamed, namesNeeded, PROMPT_GAP_MESSAGES } from "@/core/triage-case";
import { makesCase, type TriageLabel } from "@/core/triage-labels";
import { CaseEditor } from "../evals/case-editor";
import { useSaveKey } from "../keys/form-keys";
import { KeyHint } from "../keys/key-hint";
import { useWarningAfterSave } from "../skills/unknown-skills";
import { Button } from "../ui/button";
import { Fault } from "../ui/fault";
import { plural } from "../ui/format-numbers";
import { Kbd } from "../ui/kbd";
import { caseOfDraft, type Draft, gapOf } from "./drafts";
import { ExampleToCopy } from "./example-to-copy";
import { NoSkillChoice, SkillPicker } from "./skill-picker";
import { FORM_KEYS } from "./triage-keys";
import type { Triage } from "./use-triage";

interface CaseFormProps {
  label: TriageLabel;
  targets: TriageItem[];
  triage: Triage;
}

export function CaseForm({ label, targets, triage }: CaseFormProps) {
  const item = targets[0] as TriageItem;
  const [draft, setDraft] = useState(() => triage.draftOf(item, label));
  const [problem, setProblem] = useState<string>();
  const form = useRef<HTMLFormElement>(null);
  const warn = useWarningAfterSave();
  const content = caseOfDraft(draft);
  const gapIn = (edited: Draft) => (makesCase(label) ? gapOf(label, caseOfDraft(edited), item) : undefined);

  /** Goes to what is missing, or else to where Enter saves. */
  function focus(part: Gap["part"] | "wanted" | undefined) {
    const field = (name: string) => form.current?.querySelector<HTMLElement>(`[name=${name}]`);
    const hasPicker = form.current?.querySelector(`[data-picks=${part}] button`);
    const fields = { needed: "expected", blamed: label === "clash" ? "isolate" : "forbidden" };
    const name = part === "needed" || part === "blamed" ? !hasPicker && fields[part] : part;
    ((name && field(name)) || field("save"))?.focus();
  }

  const focusFirst = useEffectEvent(() => {
    form.current?.scrollIntoView({ block: "nearest" });
    focus(label === "no_skill" ? "wanted" : gapIn(draft)?.part);
  });
  useLayoutEffect(() => focusFirst(), []);

  function edit(changes: Partial<Draft>): Draft {
    const edited = { ...draft, ...changes };
    triage.keepDraft(item, edited);
    setDraft(edited);
    setProblem(undefined);
    return edited;
  }

  /** The next key is then a letter of the expectation, if that is all that the case still lacks. */
  function pick(changes: Partial<CaseContent>) {
    const part = gapIn(edit({ content: { ...draft.content, ...changes } }))?.part;
    focus(part === "expectation" || changes.prompt ? part : undefined);
  }

  useSaveKey(form);
  const { earlier_prompt } = item.clues;
  const takeEarlier = () => earlier_prompt && pick({ prompt: earlier_prompt });
  useHotkeys(FORM_KEYS.earlierPrompt.keys, takeEarlier, {
    enableOnFormTags: ["textarea"],
    enabled: draft.content.prompt === "",
  });

  function save(event: FormEvent) {
    event.preventDefault();
    const gap = gapIn(draft);
    const found = gap ?? (makesCase(label) ? findCaseFault(content) : undefined);
    setProblem(found?.message);
    if (gap) focus(gap.part);
    else if (!found && form.current?.reportValidity()) {
      triage.saveLabel(targets, label, draft);
      if (makesCase(label)) warn(content);
    }
  }

  return (
    <form
      ref={form}
      noValidate
      onSubmit={save}
      aria-label="Eval case"
      className="grid scroll-mb-6 grid-cols-1 gap-3"
    >
      {label === "no_skill" && (
        <TextField
          name="wanted"
          label="What would the skill be called?"
          hint="Requests with one name gather in the backlog. Without one, they gather by their words."
          maxLength={LIMITS.nameLength}
          value={draft.wanted}
          onChange={(wanted) => edit({ wanted })}
        />
      )}
      {label === "not_skills" && <p className="text-muted">This closes the item, and makes no case.</p>}
      {makesCase(label) && (
        <>
          <Pickers label={label} item={item} content={draft.content} onPick={pick} />
          {(label === "bad_result" || label === "clash") && (
            <TextField
              name="expectation"
              label="What must the answer do?"
              quote={item.comment}
              hint="This becomes a rubric for a model judge. A check, below, needs no judge."
              maxLength={LIMITS.commentLength}
              value={draft.expectation}
              onChange={(expectation) => edit({ expectation })}
            />
          )}
          <CaseEditor
            value={draft.content}
            onChange={(edited) => edit({ content: edited })}
            promptNote={<PromptNote item={item} prompt={draft.content.prompt} onUseEarlier={takeEarlier} />}
          />
        </>
      )}
      <Fault>{problem}</Fault>
      <div className="flex flex-wrap items-center gap-2">
        <Button type="submit" name="save" variant="primary">
          Save{targets.length > 1 && ` for ${plural(targets.length, "item")}`} <Kbd>↵</Kbd>
        </Button>
        <Button onClick={triage.cancel}>
          Cancel <Kbd>Esc</Kbd>
        </Button>
        <p className="ml-auto text-muted text-xs max-md:hidden">
          {targets.length > 1 && makesCase(label) && "The others keep their own prompts. "}
          While typing, Ctrl or ⌘ + Enter saves
        </p>
      </div>
      {label === "bad_result" && <ExampleToCopy item={item} content={content} />}
    </form>
  );
}

interface PickersProps {
  label: TriageLabel;
  item: TriageItem;
  content: CaseContent;
  onPick(changes: Partial<CaseContent>): void;
}

function Pickers({ label, item: { clues, suggestions, failures }, content, onPick }: PickersProps) {
  const present = [...new Set([...clues.accused, ...clues.loaded, ...clues.in_context])];
  const failed = failures.filter(({ kind }) => kind !== "unknown");
  const others = [...clues.lacking, ...[...failed, ...suggestions].map(({ skill }) => skill)];
  const absent = [...new Set(others)].filter((skill) => !clues.loaded.includes(skill));
  const isMiss = label === "missed" || label === "swapped";
  const without = (skills: string[], taken: string[]) => skills.filter((skill) => !taken.includes(skill));
  return (
    <div className="flex flex-wrap gap-x-6 gap-y-3 *:min-w-0 *:empty:hidden">
      {namesNeeded(label) && (
        <div data-picks="needed">
          <SkillPicker
            question={isMiss ? "Which skill was needed?" : "Which skill was at work?"}
            shortcut={FORM_KEYS.needed}
            candidates={isMiss ? absent : present}
            chosen={content.expected_skills}
            onChange={(expected_skills) =>
              onPick({
                expected_skills,
                forbidden_skills: without(content.forbidden_skills, expected_skills),
                no_skills: false,
              })
            }
          >
            {label === "good" && (
              <NoSkillChoice
                shortcut={FORM_KEYS.none}
                isChosen={content.no_skills}
                onToggle={() => onPick({ no_skills: !content.no_skills, expected_skills: [] })}
              />
            )}
          </SkillPicker>
        </div>
      )}
      {namesBlamed(label) && (
        <div data-picks="blamed">
          <SkillPicker
            question={label === "clash" ? "Which two clashed?" : "Which should not have loaded?"}
            shortcut={FORM_KEYS.blamed}
            candidates={present}
            chosen={label === "clash" ? content.isolate : content.forbidden_skills}
            onChange={(skills) =>
              onPick(
                label === "clash"
                  ? { isolate: skills }
                  : { forbidden_skills: skills, expected_skills: without(content.expected_skills, skills) },
              )
            }
          />
        </div>
      )}
    </div>
  );
}

function PromptNote({
  item: { clues },
  prompt,
  onUseEarlier,
}: {
  item: TriageItem;
  prompt: string;
  onUseEarlier(): void;
}) {
  const { prompt_gap, earlier_prompt, typed_skill, manual_only } = clues;
  if (prompt_gap && !prompt) {
    return (
      <div className="grid grid-cols-1 gap-1 text-xs">
        <p className="text-warn">{PROMPT_GAP_MESSAGES[prompt_gap]}</p>
        {earlier_prompt && (
          <button
            type="button"
            onClick={onUseEarlier}
            className="flex min-w-0 items-center gap-1.5 rounded-xs text-left"
          >
            <KeyHint of={FORM_KEYS.earlierPrompt} />
            <span className="shrink-0 font-medium text-accent">Use the earlier request:</span>{" "}
            <span className="truncate text-muted">{earlier_prompt.slice(0, 200)}</span>
          </button>
        )}
      </div>
    );
  }
  if (!typed_skill || prompt !== clues.prompt) return null;
  return (
    <p className="wrap-anywhere text-warn text-xs">
      The typed /{typed_skill} is left out, since it would decide the case by itself.{" "}
      {manual_only
        ? "Only typing loads that skill, so do not expect it."
        : "Check that the rest stands on its own."}
    </p>
  );
}

interface TextFieldProps {
  name: string;
  label: string;
  /** The complaint, whose card the form pushes off a short screen. */
  quote?: string | null;
  hint: string;
  maxLength: number;
  value: string;
  onChange(value: string): void;
}

function TextField({ label, quote, hint, onChange, ...input }: TextFieldProps) {
  const id = useId();
  return (
    <div className="grid grid-cols-1 gap-1">
      <div className="flex gap-x-3 gap-y-1 text-muted text-xs max-sm:flex-col">
        <label htmlFor={id} className="shrink-0 font-medium">
          {label}
        </label>
        {quote && (
          <p title={quote} className="truncate sm:ml-auto">
            They said: <q>{quote}</q>
          </p>
        )}
      </div>
      <input
        {...input}
        id={id}
        aria-describedby={`${id}-hint`}
        autoComplete="off"
        onChange={(event) => onChange(event.target.value)}
        className="field w-full"
      />
      <p id={`${id}-hint`} className="text-muted text-xs">
        {hint}
      </p>
    </div>
  );
}

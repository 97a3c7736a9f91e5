import { Plus } from "lucide-react";
import { type MouseEvent, type ReactNode, useId, useState } from "react";
import { flushSync } from "react-dom";
import type { CaseContent } from "@/core/eval-case";
import { SkillsField } from "../skills/skills-field";
import { Button } from "../ui/button";
import { ChecksField, NEW_CHECK } from "./checks-field";
import { FilesField } from "./files-field";
import { TagsField } from "./tags-field";

interface CaseEditorProps {
  value: CaseContent;
  onChange(value: CaseContent): void;
  /** Offered as one-click additions. */
  likely?: { expected?: string[]; forbidden?: string[] };
  /** Under the prompt, such as a request to write one. */
  promptNote?: ReactNode;
}

type Part = "tags" | "isolate";

/** The fields of a case. The form around it, and its buttons, are the caller's. */
export function CaseEditor({ value, onChange, likely, promptNote }: CaseEditorProps) {
  const id = useId();
  const [opened, setOpened] = useState<Part[]>([]);
  const shows = (part: Part) => opened.includes(part) || value[part].length > 0;
  const open = (part: Part) => setOpened([...opened, part]);
  const change = (changes: Partial<CaseContent>) => onChange({ ...value, ...changes });
  const { expected_skills: expected, forbidden_skills: forbidden, checks, files } = value;
  const without = (skills: string[] = [], taken: string[]) =>
    skills.filter((skill) => !taken.includes(skill));

  return (
    <div className="grid grid-cols-1 gap-3">
      <div className="grid grid-cols-1 gap-1">
        <label htmlFor={id} className="font-medium text-muted text-xs">
          Prompt
        </label>
        <textarea
          id={id}
          name="prompt"
          required
          value={value.prompt}
          onChange={(event) => change({ prompt: event.target.value })}
          className="field field-sizing-content max-h-60 min-h-14 w-full"
        />
        {promptNote}
      </div>
      <div className="grid grid-cols-1 items-start gap-3 sm:grid-cols-2">
        <SkillsField
          name="expected"
          label="Must load"
          skills={expected}
          likely={without(likely?.expected, expected)}
          onChange={(skills) =>
            change({
              expected_skills: skills,
              forbidden_skills: without(forbidden, skills),
              no_skills: value.no_skills && skills.length === 0,
            })
          }
        />
        <SkillsField
          name="forbidden"
          label="Must not load"
          skills={forbidden}
          likely={without(likely?.forbidden, forbidden)}
          onChange={(skills) =>
            change({ forbidden_skills: skills, expected_skills: without(expected, skills) })
          }
        />
      </div>
      <label className="flex w-fit items-center gap-2">
        <input
          type="checkbox"
          checked={value.no_skills}
          onChange={({ target: { checked } }) =>
            change({ no_skills: checked, expected_skills: checked ? [] : expected })
          }
          className="size-3.5 accent-accent"
        />
        No skill at all may load
      </label>
      {checks.length > 0 && <ChecksField checks={checks} onChange={(next) => change({ checks: next })} />}
      {files.length > 0 && <FilesField files={files} onChange={(next) => change({ files: next })} />}
      {shows("isolate") && (
        <SkillsField
          name="isolate"
          label="Two skills to isolate"
          skills={value.isolate}
          likely={value.isolate.length < 2 ? without([...expected, ...forbidden], value.isolate) : []}
          onChange={(isolate) => change({ isolate })}
        />
      )}
      {shows("tags") && <TagsField tags={value.tags} onChange={(tags) => change({ tags })} />}
      <div className="-ml-2 flex flex-wrap">
        <Add
          what="a check"
          label="Check"
          field="check"
          onClick={() => change({ checks: [...checks, NEW_CHECK] })}
        />
        <Add
          what="an input file"
          label="Input file"
          field="file"
          onClick={() => change({ files: [...files, { path: "", content: "" }] })}
        />
        {!shows("tags") && <Add what="tags" label="Tags" field="tags" onClick={() => open("tags")} />}
        {!shows("isolate") && (
          <Add
            what="an isolation pair"
            label="Isolation pair"
            field="isolate"
            onClick={() => open("isolate")}
          />
        )}
      </div>
    </div>
  );
}

interface AddProps {
  what: string;
  label: string;
  /** The name of the field that it adds, which takes the focus. */
  field: string;
  onClick(): void;
}

function Add({ what, label, field, onClick }: AddProps) {
  function add({ currentTarget: { form } }: MouseEvent<HTMLButtonElement>) {
    flushSync(onClick);
    [...(form?.querySelectorAll<HTMLElement>(`[name=${field}]`) ?? [])].at(-1)?.focus();
  }
  return (
    <Button variant="quiet" icon={Plus} aria-label={`Add ${what}`} onClick={add}>
      {label}
    </Button>
  );
}

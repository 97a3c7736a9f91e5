import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useRef } from "react";
import type { EvalCase } from "@/core/api/cases";
import type { CaseContent } from "@/core/eval-case";
import { useSaveKey } from "../keys/form-keys";
import { useWarningAfterSave } from "../skills/unknown-skills";
import { Button } from "../ui/button";
import { Fault } from "../ui/fault";
import { CaseEditor } from "./case-editor";

interface CaseFormProps {
  value: CaseContent;
  onChange(value: CaseContent): void;
  save(): Promise<EvalCase>;
  onSaved(saved: EvalCase): void;
  submit: string;
  /** Beside the button that submits. */
  children: ReactNode;
}

export function CaseForm({ value, onChange, save, onSaved, submit, children }: CaseFormProps) {
  const client = useQueryClient();
  const warn = useWarningAfterSave();
  const saving = useMutation({
    mutationFn: save,
    onSuccess: (saved) => void warn(saved),
    onSettled: () => client.invalidateQueries(),
  });
  const form = useRef<HTMLFormElement>(null);
  useSaveKey(form);
  return (
    <form
      ref={form}
      aria-label="Case"
      onSubmit={(event) => {
        event.preventDefault();
        if (!saving.isPending) saving.mutate(undefined, { onSuccess: onSaved });
      }}
      className="card grid grid-cols-1 gap-3 p-4"
    >
      <CaseEditor value={value} onChange={onChange} />
      {saving.error && <Fault>{saving.error.message}</Fault>}
      <div className="flex flex-wrap items-center gap-2 border-t pt-3">
        <Button type="submit" variant="primary">
          {submit}
        </Button>
        {children}
      </div>
    </form>
  );
}

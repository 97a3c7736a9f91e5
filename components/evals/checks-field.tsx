import { useState } from "react";
import type { CaseCheck } from "@/core/eval-case";
import { submitOnEnter } from "../keys/form-keys";
import { Choices } from "../ui/select";
import { RowsField } from "./rows-field";

type JsonCheck = Extract<CaseCheck, { type: "json_field" }>;

export const NEW_CHECK: CaseCheck = { type: "output_contains", text: "" };

/** Each kind's name, and an example for each of its fields. */
const KINDS: Record<CaseCheck["type"], [label: string, examples: Record<string, string>]> = {
  output_contains: ["Answer contains", { text: "Text to find" }],
  output_lacks: ["Answer lacks", { text: "Text that must not appear" }],
  script_called: ["Script is run", { path: "scripts/fill.py" }],
  file_read: ["File is read", { path: "references/forms.md" }],
  call_order: ["Calls in order", { first: "First: a tool, skill or script", second: "Then this one" }],
  json_field: ["JSON field", { field: "order.total" }],
  rubric: ["Rubric for a judge", { text: "What a good answer does" }],
};

const INPUT = "field min-w-0 flex-1 basis-40";

/** What was typed stays, as far as the new kind has fields for it. */
function asKind(type: CaseCheck["type"], check: CaseCheck): CaseCheck {
  const typed = Object.keys(KINDS[check.type][1]).map((name) => Reflect.get(check, name));
  const fields = Object.keys(KINDS[type][1]).map((name, index) => [name, typed[index] ?? ""]);
  return { type, ...Object.fromEntries(fields) };
}

export function ChecksField({
  checks,
  onChange,
}: {
  checks: CaseCheck[];
  onChange(checks: CaseCheck[]): void;
}) {
  return (
    <RowsField legend="Checks" noun="check" rows={checks} onChange={onChange}>
      {(check, number, replace) => (
        <>
          <Choices
            aria-label={`Kind of check ${number}`}
            value={check.type}
            onChange={(event) => replace(asKind(event.target.value as CaseCheck["type"], check))}
            options={Object.entries(KINDS).map(([value, [label]]) => ({ value, label }))}
          />
          {Object.entries(KINDS[check.type][1]).map(([name, example]) => (
            <textarea
              key={name}
              name="check"
              required
              rows={1}
              aria-label={`Check ${number}: ${name}`}
              placeholder={example}
              value={Reflect.get(check, name)}
              onChange={(event) => replace({ ...check, [name]: event.target.value })}
              onKeyDown={submitOnEnter}
              className={`${INPUT} field-sizing-content max-h-40 resize-none`}
            />
          ))}
          {check.type === "json_field" && <Equals check={check} number={number} onChange={replace} />}
        </>
      )}
    </RowsField>
  );
}

/** 42 is a number and "42" is text. What is not JSON is text too. */
function readValue(text: string): JsonCheck["equals"] {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function Equals({
  check,
  number,
  onChange,
}: {
  check: JsonCheck;
  number: number;
  onChange(check: JsonCheck): void;
}) {
  const [typed, setTyped] = useState<string | null>(null);
  const { equals, ...filled } = check;
  return (
    <input
      aria-label={`Check ${number}: equals`}
      placeholder="Equals (empty: just filled)"
      value={typed ?? JSON.stringify(equals) ?? ""}
      onChange={({ target: { value } }) => {
        setTyped(value);
        onChange(value === "" ? filled : { ...filled, equals: readValue(value) });
      }}
      onBlur={() => setTyped(null)}
      className={INPUT}
    />
  );
}

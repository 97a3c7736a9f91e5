import type { CaseContent } from "@/core/eval-case";
import { RowsField } from "./rows-field";

type Files = CaseContent["files"];

export function FilesField({ files, onChange }: { files: Files; onChange(files: Files): void }) {
  return (
    <RowsField legend="Input files" noun="file" rows={files} onChange={onChange}>
      {(file, number, replace) => (
        <>
          <input
            name="file"
            required
            aria-label={`Path of file ${number}`}
            placeholder="data/orders.csv"
            value={file.path}
            spellCheck={false}
            onChange={(event) => replace({ ...file, path: event.target.value })}
            className="field w-full font-mono text-xs leading-5"
          />
          <textarea
            aria-label={`Content of file ${number}`}
            placeholder="Its text"
            value={file.content}
            spellCheck={false}
            onChange={(event) => replace({ ...file, content: event.target.value })}
            className="field field-sizing-content max-h-40 min-h-14 w-full font-mono text-xs leading-5"
          />
        </>
      )}
    </RowsField>
  );
}

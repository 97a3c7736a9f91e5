import { useId, useState } from "react";

interface TagsFieldProps {
  tags: string[];
  onChange(tags: string[]): void;
}

export function TagsField({ tags, onChange }: TagsFieldProps) {
  const id = useId();
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <div className="grid grid-cols-1 gap-1">
      <label htmlFor={id} className="font-medium text-muted text-xs">
        Tags
      </label>
      <input
        id={id}
        name="tags"
        value={typed ?? tags.join(", ")}
        placeholder="billing, smoke"
        onChange={({ target: { value } }) => {
          setTyped(value);
          onChange([...new Set(value.split(/[,，]/).map((tag) => tag.trim()))].filter(Boolean));
        }}
        onBlur={() => setTyped(null)}
        className="field"
      />
    </div>
  );
}

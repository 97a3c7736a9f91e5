import { sep } from "node:path";
import type { Change } from "./changes";

/** Without the files' text, which can hold keys. */
export function summarise({ path, before, after, details }: Change) {
  const action = before === undefined ? "create" : after === undefined ? "remove" : "change";
  return { path, action, details };
}

export function describeChanges(changes: Change[], home: string): string {
  const lines = changes.map(summarise).flatMap(({ path, action, details }) => {
    const short = path.startsWith(home + sep) ? `~${path.slice(home.length)}` : path;
    return [`  ${action}  ${short}`, ...details.map((detail) => `            ${detail}`)];
  });
  return lines.join("\n");
}

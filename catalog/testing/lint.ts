import { scannedSkill } from "@/core/api/scanned-skill";
import { lintLibrary } from "../lint/lint-library";
import { loadConfig } from "../lint/load-config";
import { readLibrary } from "../read-library";
import { type Files, folderWith } from "./libraries";

/** Lints these files, with the config among them if any. `home/` is the home folder. */
export function lint(files: Files) {
  const dir = folderWith(files);
  const result = lintLibrary(readLibrary([dir], { home: `${dir}/home` }), loadConfig([dir]));
  for (const skill of result.skills) scannedSkill.parse(skill);
  return { ...result, dir };
}

/** One rule's findings, each as "severity file:line". */
export const findingsOf = (rule: string, files: Files): string[] =>
  lint(files)
    .findings.filter((finding) => finding.rule === rule)
    .map(({ severity, file, line }) => `${severity} ${file}:${line}`);

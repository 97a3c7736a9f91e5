import type { Finding, ScannedSkill, SkillResource } from "@/core/api/scanned-skill";
import type { FrontMatter } from "./reading/front-matter";
import type { Line } from "./reading/markdown";

export interface Resource extends SkillResource {
  /** Absent for a file that is not text or was not read. */
  text?: string;
}

export interface Skill {
  /** What a scan sends. Its findings are the reader's own; `lintLibrary` gives them all. */
  record: ScannedSkill;
  /** The scanned folder, absolute. The record's paths start here. */
  dir: string;
  /** SKILL.md, absolute, with forward slashes. */
  file: string;
  frontMatter: FrontMatter;
  body: Line[];
  resources: Resource[];
  /** The skill in whose folder this one lies. */
  parent?: Skill;
  /** The skills behind `record.references.skills`. */
  links: { target: Skill; line: number; kind: "loads" | "mentions" }[];
}

export interface LibraryFinding extends Finding {
  /** The scanned folder, absolute, from which `file` starts. */
  dir: string;
  /** Absent if it is about no one skill, as with a folder that could not be read. */
  skill?: Skill;
}

export interface Library {
  skills: Skill[];
  /** What could not be read outside any skill. A scan with such findings may be incomplete. */
  findings: LibraryFinding[];
}

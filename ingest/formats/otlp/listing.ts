import type { EventInput } from "@/core/events";
import { LIMITS } from "@/core/limits";
import { estimateTokens } from "@/core/token-estimate";
import { descriptionHash } from "@/core/version-hash";
import { normalPath } from "../shell/paths";
import { located } from "./skill-files";

export interface Offer {
  name: string;
  description?: string;
  /** The skill's folder, as a whole path. */
  directory?: string;
  tokens: number;
}

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'", "#39": "'" };

function inside(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  const end = start < 0 ? -1 : text.indexOf(`</${tag}>`, start);
  if (end < 0) return undefined;
  return text
    .slice(start + tag.length + 2, end)
    .replace(/&(#39|\w{2,4});/g, (all, name) => ENTITIES[name] ?? all)
    .trim();
}

/** The `<available_skills>` of a system prompt. One that was cut short is no listing. */
export function offersIn(systemPrompt: string): Offer[] | undefined {
  const end = systemPrompt.indexOf("</available_skills>");
  const start = end < 0 ? -1 : systemPrompt.lastIndexOf("<available_skills>", end);
  if (start < 0) return undefined;
  return systemPrompt
    .slice(start, end)
    .split("<skill>", LIMITS.skillsPerList + 1)
    .slice(1)
    .flatMap((entry) => {
      const name = inside(entry, "name");
      if (!name || name.length > LIMITS.nameLength) return [];
      const location = normalPath(inside(entry, "location")?.slice(0, LIMITS.pathLength) ?? "");
      const directory = /\/skill\.md$/i.test(location) ? location.slice(0, -"/SKILL.md".length) : undefined;
      return {
        name,
        description: inside(entry, "description"),
        directory,
        tokens: estimateTokens(`<skill>${entry}`),
      };
    });
}

export function listingEvents(offers: Offer[] | undefined): EventInput[] {
  if (!offers) return [];
  const skills = offers.map(({ name, description, tokens }) =>
    description
      ? { name, tokens, shown: "full" as const, description_hash: descriptionHash(description) }
      : { name, tokens, shown: "name_only" as const },
  );
  const folders = offers.flatMap(({ name, directory }) => {
    const folder = directory?.split("/").at(-1);
    return folder && folder.length <= LIMITS.nameLength ? located(name, folder) : [];
  });
  return [{ type: "skills.listed", skills }, ...folders];
}

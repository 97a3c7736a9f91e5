import { readLibrary } from "@/catalog/read-library";
import { folderWith } from "@/catalog/testing/libraries";

/** A whole library's scan, from each skill's description or [description, body]. */
export function scanOf(texts) {
  const files = Object.entries(texts).map(([name, text]) => {
    const [description, body = "# Steps"] = [text].flat();
    return [
      `${name}/SKILL.md`,
      `---\nname: ${name}\ndescription: ${JSON.stringify(description)}\n---\n${body}\n`,
    ];
  });
  const skills = readLibrary([folderWith(Object.fromEntries(files))]).skills.map(({ record }) => record);
  return { library: "team", root: "", skills, present: skills.map(({ path }) => path) };
}

export const SKILLS = {
  "pdf-forms": ["Fills in PDF forms.", "# Steps\n\nTick each checkbox."],
  "pdf-merge": "Joins PDF files. Not for forms, use pdf-forms.",
  blanks: "Completes the blanks in paperwork.",
  deploy: "Deploys a service.",
  weekly: "生成工作周报。",
};

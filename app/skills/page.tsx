export { SkillsPage as default } from "@/components/skills/skills-page";

export const metadata = { title: "Skills" };

import { SkillPage } from "@/components/skill/skill-page";

interface Props {
  params: Promise<{ name: string }>;
}

// Next decodes the path for the metadata, but not for the page.
export async function generateMetadata({ params }: Props) {
  return { title: (await params).name };
}

export default async function Page({ params }: Props) {
  return <SkillPage name={decodeURIComponent((await params).name)} />;
}

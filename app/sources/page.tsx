export { SourcesPage as default } from "@/components/sources/sources-page";

export const metadata = { title: "Sources" };

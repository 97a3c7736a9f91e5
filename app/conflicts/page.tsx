export { ConflictsPage as default } from "@/components/conflicts/conflicts-page";

export const metadata = { title: "Conflicts" };

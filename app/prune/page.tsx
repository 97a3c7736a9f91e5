export { PrunePage as default } from "@/components/prune/prune-page";

export const metadata = { title: "Prune" };

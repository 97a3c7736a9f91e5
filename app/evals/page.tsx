export { EvalsPage as default } from "@/components/evals/evals-page";

export const metadata = { title: "Evals" };

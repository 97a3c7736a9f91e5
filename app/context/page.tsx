export { ContextPage as default } from "@/components/context/context-page";

export const metadata = { title: "Context" };

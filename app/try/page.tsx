export { SuggestPage as default } from "@/components/suggest/suggest-page";

export const metadata = { title: "Try a prompt" };

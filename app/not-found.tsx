export { NotFoundPage as default } from "@/components/shell/not-found-page";

export const metadata = { title: "Page not found" };

export { ErrorsPage as default } from "@/components/errors/errors-page";

export const metadata = { title: "Errors" };

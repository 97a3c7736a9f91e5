export { OverviewPage as default } from "@/components/overview/overview-page";

// A layout's title template does not reach the page beside it.
export const metadata = { title: "Overview · Skillwatch" };

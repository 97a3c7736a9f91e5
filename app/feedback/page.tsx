export { FeedbackPage as default } from "@/components/feedback/feedback-page";

export const metadata = { title: "Feedback" };

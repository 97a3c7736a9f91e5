export { TasksPage as default } from "@/components/tasks/tasks-page";

export const metadata = { title: "Tasks" };

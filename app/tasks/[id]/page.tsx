import { TaskPage } from "@/components/task/task-page";

export const metadata = { title: "Task" };

export default async function Page({ params }: { params: Promise<{ id: string }> }) {
  return <TaskPage id={decodeURIComponent((await params).id)} />;
}

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { toast } from "sonner";

/** Runs writes in the order they were asked for, refreshes the page after each, and says whether it worked. */
export function useWrite() {
  const client = useQueryClient();
  const { mutateAsync } = useMutation({
    scope: { id: "write" },
    mutationFn: (send: () => Promise<unknown>) => send(),
    onError: (error) => toast.error(error.message),
  });
  return async (send: () => Promise<unknown>): Promise<boolean> => {
    const worked = await mutateAsync(send).then(
      () => true,
      () => false,
    );
    await client.invalidateQueries();
    return worked;
  };
}

import { useQuery } from "@tanstack/react-query";
import type { Suggestions } from "@/core/api/suggest";
import { write } from "../data/client";
import type { Report } from "../data/use-report";

/** Asked once: each request may send the prompt on to an embeddings endpoint. */
export function useSuggestions(prompt: string): Omit<Report<Suggestions>, "csv"> {
  const query = useQuery({
    queryKey: ["suggest", prompt],
    queryFn: () => write<Suggestions>("POST", "/suggest", { prompt }),
    enabled: prompt !== "",
    placeholderData: (previous) => previous,
    refetchInterval: false,
    refetchOnWindowFocus: false,
  });
  return {
    data: query.data,
    error: query.error,
    outdated: query.isPlaceholderData,
    retry: () => query.refetch(),
  };
}

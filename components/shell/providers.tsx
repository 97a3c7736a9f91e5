"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { ThemeProvider } from "next-themes";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import { type ReactNode, useState } from "react";
import { Toaster } from "sonner";
import { ApiError } from "../data/client";
import { REFRESH_MS } from "../data/workspace";
import { UrlFiltersProvider } from "../filters/url-filters";

const isRefusal = (error: Error) => error instanceof ApiError && error.status >= 400 && error.status < 500;

const createClient = () =>
  new QueryClient({
    defaultOptions: {
      // The server is often on this machine, so being offline is no reason not to ask it.
      queries: {
        networkMode: "always",
        refetchInterval: REFRESH_MS,
        staleTime: 2_000,
        retry: (failures, error) => failures < 1 && !isRefusal(error),
      },
      mutations: { networkMode: "always" },
    },
  });

export function Providers({ children }: { children: ReactNode }) {
  const [client] = useState(createClient);
  return (
    <ThemeProvider attribute="class" disableTransitionOnChange>
      <QueryClientProvider client={client}>
        <NuqsAdapter>
          <UrlFiltersProvider>{children}</UrlFiltersProvider>
        </NuqsAdapter>
      </QueryClientProvider>
      <Toaster
        toastOptions={{
          unstyled: true,
          classNames: {
            toast: "floating flex w-full items-center gap-3 px-4 py-3 font-sans",
            actionButton: "ml-auto shrink-0 rounded-xs font-medium text-accent",
            error: "text-bad",
          },
        }}
      />
    </ThemeProvider>
  );
}

import { QueryClient } from '@tanstack/vue-query'

// With `networkMode: 'always'` a lost connection is an error to show, not a silent wait.
export const cache = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: 'always', gcTime: 0 } },
})

/** Reads again whatever is on the screen. An answer that was already on its way is dropped. */
export async function reloadEverything(): Promise<void> {
  await cache.cancelQueries()
  await cache.invalidateQueries()
}

import { keepPreviousData, useQuery } from '@tanstack/vue-query'
import { computed, reactive } from 'vue'
import { read } from '@/api/client'
import type { Problem } from '@/api/problem'
import type { Answer, Params, Path } from '@/api/types'
import { language } from '@/words'

const POLL_MS = 2000
const RECONNECT_MS = 5000

export interface ReadOptions<Data> {
  /** Read again while this holds. */
  pollWhile?: (data: Data) => unknown
  pollMs?: number
  enabled?: () => unknown
}

export interface Reading<Data> {
  data: Data | undefined
  problem: Problem | null
  /** `data` still answers the parameters that were asked for before. */
  outdated: boolean
  reload: () => unknown
}

/** Answers are filed under their parameters, so a slow one cannot replace a newer one. Polls never overlap. */
export function useRead<P extends Path<'get'>>(
  path: P,
  params: () => Params<'get', P>,
  { pollWhile, pollMs = POLL_MS, enabled = () => true }: ReadOptions<Answer<'get', P>> = {},
): Reading<Answer<'get', P>> {
  const query = useQuery<unknown>({
    queryKey: computed(() => [path, params() as unknown, language.value]),
    queryFn: ({ queryKey, signal }) => read(path, queryKey[1] as Params<'get', P>, signal),
    enabled: computed(() => Boolean(enabled())),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state: { data, error } }) => {
      if (error) return (error.outcomeUnknown || error.status === 429) && RECONNECT_MS
      return data !== undefined && Boolean(pollWhile?.(data as Answer<'get', P>)) && pollMs
    },
  })
  const reading = { data: query.data, problem: query.error, outdated: query.isPlaceholderData }
  return reactive({ ...reading, reload: () => query.refetch() }) as Reading<Answer<'get', P>>
}

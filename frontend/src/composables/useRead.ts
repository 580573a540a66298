import { keepPreviousData, type Query, useQuery } from '@tanstack/vue-query'
import { computed, reactive } from 'vue'
import { read } from '@/api/client'
import type { Answer, Params, Path } from '@/api/types'
import type { Problem } from '@/api/problem'
import { language } from '@/words'
import { pollMs } from './polling'

const RECONNECT_MS = 5000

export interface ReadOptions {
  enabled?: () => unknown
  /** The least time between polls, for what is costly to read. Infinity is for what hardly ever changes. */
  restMs?: number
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
  { enabled = () => true, restMs = 0 }: ReadOptions = {},
): Reading<Answer<'get', P>> {
  const query = useQuery<unknown>({
    queryKey: computed(() => [path, params() as unknown, language.value]),
    queryFn: ({ queryKey, signal }) => read(path, queryKey[1] as Params<'get', P>, signal),
    enabled: computed(() => Boolean(enabled())),
    placeholderData: keepPreviousData,
    // Each reading of full cards is audited, so none is a poll.
    refetchInterval: computed(() => !Object(params()).showCards && nextPoll(Math.max(pollMs.value, restMs))),
  })
  const reading = { data: query.data, problem: query.error, outdated: query.isPlaceholderData }
  return reactive({ ...reading, reload: () => query.refetch() }) as Reading<Answer<'get', P>>
}

/** A lost connection is tried again on any page; a refusal is not. */
function nextPoll(everyMs: number) {
  return ({ state: { error } }: Query) => {
    if (error) return (error.outcomeUnknown || error.status === 429) && RECONNECT_MS
    return everyMs < Infinity && everyMs
  }
}

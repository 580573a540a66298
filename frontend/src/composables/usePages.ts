import { computed, reactive } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import type { Answer, ListPath, Params, Row } from '@/api/types'
import { type Reading, type ReadOptions, useRead } from './useRead'

export const CURSORS = 'after'

export interface Pages<Each> extends Reading<Each[]> {
  number: number
  previous?: () => unknown
  next?: () => unknown
}

interface PageOptions extends ReadOptions {
  /** Tells two lists on one page apart. */
  name?: string
  limit?: number
}

/** A list, one page at a time. The cursors that lead to this page are in the URL, so a reload can still go back. */
export function usePages<P extends ListPath>(
  path: P,
  params: () => Params<'get', P>,
  { name = '', limit = 25, ...options }: PageOptions = {},
): Pages<Row<P>> {
  const [route, router, key] = [useRoute(), useRouter(), CURSORS + name]
  const cursors = computed(() => route.query[key]?.toString().split(',') ?? [])
  const open = (trail: string[]) => router.replace({ query: { ...route.query, [key]: trail.join() || undefined } })
  const asPage = (answer?: Answer<'get', P>) => answer as { results: Row<P>[]; nextCursor: string | null } | undefined

  const reading = useRead(path, () => Object.assign({ limit, cursor: cursors.value.at(-1) }, params()), options)
  return reactive({
    data: computed(() => asPage(reading.data)?.results),
    problem: computed(() => reading.problem),
    outdated: computed(() => reading.outdated),
    reload: reading.reload,
    number: computed(() => cursors.value.length + 1),
    previous: computed(() => (cursors.value.length ? () => open(cursors.value.slice(0, -1)) : undefined)),
    next: computed(() => {
      const cursor = !reading.outdated && asPage(reading.data)?.nextCursor
      return cursor ? () => open([...cursors.value, cursor]) : undefined
    }),
  }) as Pages<Row<P>>
}

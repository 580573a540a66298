import { useQuery } from '@tanstack/vue-query'
import { computed } from 'vue'
import { read } from '@/api/client'
import type { Row } from '@/api/types'

/** The whole of a short list, to choose from. */
function useAll<P extends '/partners' | '/companies'>(path: P) {
  async function readAll() {
    const rows = []
    let cursor: string | undefined
    do {
      const page = await read<'/partners' | '/companies'>(path, { limit: 1000, cursor })
      rows.push(...page.results)
      cursor = page.nextCursor ?? undefined
    } while (cursor)
    return rows
  }
  const { data } = useQuery({ queryKey: [path], queryFn: readAll })
  return computed(() => (data.value ?? []) as Row<P>[])
}

export const usePartners = () => useAll('/partners')
export const useCompanies = () => useAll('/companies')

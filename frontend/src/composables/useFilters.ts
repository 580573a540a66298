import { computed, reactive } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { CURSORS } from './usePages'

/** Filters that live in the URL. Changing one returns every list to its first page. */
export function useFilters<Filters extends Record<string, string | undefined>>(...names: (keyof Filters & string)[]) {
  const [route, router] = [useRoute(), useRouter()]

  function change(name: string, value: string | undefined) {
    const kept = Object.entries(route.query).filter(([key]) => !key.startsWith(CURSORS))
    router.replace({ query: { ...Object.fromEntries(kept), [name]: value || undefined } })
  }

  const inUrl = (name: string) => computed({ get: () => route.query[name]?.toString(), set: (to) => change(name, to) })
  return reactive<object>(Object.fromEntries(names.map((name) => [name, inUrl(name)]))) as Partial<Filters>
}

export const asId = (text: string | undefined) => (text ? Number(text) : undefined)

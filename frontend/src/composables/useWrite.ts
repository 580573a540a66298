import { ref, shallowRef } from 'vue'
import { reloadEverything } from '@/api/cache'
import { type Writer, writer } from '@/api/client'
import { Problem } from '@/api/problem'
import { OFTEN_MS } from './polling'

// `crypto.randomUUID` is missing on a plain http address.
const newKey = () => crypto.getRandomValues(new BigUint64Array(2)).join('-')

/** One write at a time. Its Idempotency-Key stays until it succeeds, so a repeat after a lost answer is harmless. */
export function useWrite() {
  const busy = ref(false)
  const problem = shallowRef<Problem | null>(null)
  let key = newKey()

  function reset() {
    problem.value = null
    key = newKey()
  }

  /** Resolves to nothing if the write failed, or if another is still under way. */
  async function write<Result>(send: (api: Writer) => Promise<Result>): Promise<{ result: Result } | undefined> {
    if (busy.value) return
    busy.value = true
    try {
      const result = await send(writer(key))
      reset()
      void reloadEverything()
      // Work that the write started may end before any page has seen it moving.
      setTimeout(reloadEverything, OFTEN_MS)
      return { result }
    } catch (error) {
      if (!(error instanceof Problem)) throw error
      problem.value = error
      if (error.status === 409) void reloadEverything()
    } finally {
      busy.value = false
    }
  }

  return { busy, problem, write, reset }
}

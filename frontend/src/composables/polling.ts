import { computed, onScopeDispose, shallowReactive, watch } from 'vue'
import { reloadEverything } from '@/api/cache'

export const OFTEN_MS = 2000
export const SELDOM_MS = 15_000

const wishes = shallowReactive(new Set<() => number>())

/** How often everything on the screen is read again; Infinity when nothing on it is moving. */
export const pollMs = computed(() => Math.min(...[...wishes].map((wish) => wish())))

/** Keeps the whole page fresh while something on it is moving, so that its parts never disagree for long. */
export function pollWhile(moving: () => unknown, everyMs = OFTEN_MS): void {
  const wish = () => (moving() ? everyMs : Infinity)
  wishes.add(wish)
  onScopeDispose(() => wishes.delete(wish))
  // Other parts may have been read just before the movement ended.
  watch(wish, (now) => now === Infinity && reloadEverything())
}

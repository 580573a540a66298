import { reactive } from 'vue'

/** Tasks that this person started and that have no page of their own to show them. They appear above every page. */
export const followed = reactive(new Set<number>())

export function follow(tasks: { id: number }[]): void {
  for (const { id } of tasks) followed.add(id)
}

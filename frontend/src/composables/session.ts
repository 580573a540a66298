import { computed, shallowRef } from 'vue'
import { connection, writer } from '@/api/client'
import type { Permission, Schemas } from '@/api/types'

export const session = shallowRef<Schemas['Session']>()
export const caller = computed(() => session.value?.caller)

export const can = (permission: Permission) => caller.value?.permissions.includes(permission) ?? false

/** When a login ends, the page stays behind the login dialog, with whatever was typed into it. */
export function adoptSession(latest: Schemas['Session']): void {
  // What is on the screen was read with the rights of the person before.
  if (caller.value && latest.caller && latest.caller.name !== caller.value.name) return location.reload()
  connection.csrfToken = latest.csrfToken
  connection.loginExpired = Boolean(caller.value && !latest.caller)
  if (!connection.loginExpired) session.value = latest
}

export async function logOut(): Promise<void> {
  await writer().delete('/session', {})
  location.assign('/')
}

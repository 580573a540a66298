import type { Schemas } from '@/api/types'
import { nameOf } from '@/codes'
import { SIDE_EFFECTS, TASK_TYPES } from '@/codes/tasks'

export type Task = Schemas['Task']

export const isMoving = (task: Task) =>
  task.status === 'RUNNING' || task.rerunRequested || !(task.finished || task.exhausted || task.stopRequested)

/** A key of TASK_STATES. */
export function stateOf(task: Task): string {
  if (task.finished) return Object(task.result).finalResult === 'PARTIAL_SUCCESS' ? 'PARTIAL_SUCCESS' : task.status
  if (task.cancelling) return 'CANCELLING'
  if (task.stopRequested) return task.status === 'RUNNING' ? 'STOPPING' : 'STOPPED'
  if (task.prepared) return 'PREPARED'
  if (task.rerunRequested && task.status !== 'RUNNING') return 'PENDING'
  return task.exhausted ? 'EXHAUSTED' : task.status
}

/** A side effect's business key ends in what it does. */
export function taskName({ taskType, businessKey }: Task): string {
  const effect = businessKey.split(':').at(-1) ?? ''
  return effect in SIDE_EFFECTS ? nameOf(SIDE_EFFECTS, effect) : nameOf(TASK_TYPES, taskType)
}

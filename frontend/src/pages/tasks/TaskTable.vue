<script setup lang="ts">
import { TASK_STATES, TASK_STATUSES, TASK_TYPES } from '@/codes/tasks'
import { CodeSelect, type Column, PagedTable, PagePanel, ProgressBar, SearchBox } from '@/components'
import { pollWhile } from '@/composables/polling'
import { useFilters } from '@/composables/useFilters'
import { usePages } from '@/composables/usePages'
import { toOrder, toTask } from '@/links'
import { t } from '@/words'
import { isMoving, stateOf, type Task, taskName } from './state'

const { orderId } = defineProps<{ orderId?: number }>()

const CHOICES = { UNFINISHED: ['未结束', 'Not finished'] as const, EXHAUSTED: TASK_STATES.EXHAUSTED!, ...TASK_STATUSES }
const filters = useFilters<{ search: string; taskType: string; status: keyof typeof CHOICES }>(
  'search',
  'taskType',
  'status',
)
const tasks = usePages('/tasks', () => {
  const { status, ...others } = filters
  if (status === 'UNFINISHED') return { orderId, ...others, unfinished: true }
  return { orderId, ...others, ...(status === 'EXHAUSTED' ? { exhausted: true } : { status }) }
})
pollWhile(() => tasks.data?.some(isMoving))

const orderLink: Column<Task> = {
  value: (task) => task.orderId && t('open'),
  label: 'order',
  to: (task) => toOrder(task.orderId),
}
const columns: Column<Task>[] = [
  { value: taskName, label: 'task', to: (task) => toTask(task.id) },
  { value: stateOf, label: 'status', codes: TASK_STATES },
  { slot: 'progress', label: 'progress' },
  { value: (task) => task.cancelReason ?? task.message, label: 'note', as: 'prose' },
  ...(orderId ? [] : [orderLink]),
  { field: 'actor', label: 'askedBy', as: 'actor' },
  { field: 'createdAt', as: 'time' },
]
</script>

<template>
  <PagePanel>
    <template #filters>
      <SearchBox v-model="filters.search" :label="t('taskSearch')" />
      <CodeSelect v-model="filters.status" :codes="CHOICES" :filter="t('status')" />
      <CodeSelect v-model="filters.taskType" :codes="TASK_TYPES" :filter="t('kind')" />
    </template>
    <PagedTable :pages="tasks" :columns empty="nothingMatches">
      <template #progress="{ row }"><ProgressBar :counters="row.counters" /></template>
    </PagedTable>
  </PagePanel>
</template>

<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { ATTEMPT_OUTCOMES, TASK_STATES, TRIGGERS } from '@/codes/tasks'
import {
  type Column,
  FactList,
  NoticeBox,
  PagedTable,
  PageHeading,
  PagePanel,
  ProgressBar,
  StateLabel,
  WhenLoaded,
} from '@/components'
import { pollWhile } from '@/composables/polling'
import { usePages } from '@/composables/usePages'
import { useRead } from '@/composables/useRead'
import { toOrder } from '@/links'
import { t } from '@/words'
import RefreshPanel from './RefreshPanel.vue'
import { isMoving, stateOf, type Task, taskName } from './state'
import TaskControls from './TaskControls.vue'

const { id } = defineProps<{ id: number }>()

const task = useRead('/tasks/{id}', () => ({ id }))
const attempts = usePages('/tasks/{id}/attempts', () => ({ id }), { limit: 10, enabled: () => task.data })
const refreshes = useRead('/refreshes', () => ({ taskId: id }))
const order = useRead('/payment-orders/{id}', () => ({ id: task.data?.orderId ?? 0 }), {
  enabled: () => task.data?.orderId,
  restMs: Infinity,
})
pollWhile(() => task.data && isMoving(task.data))

const facts: Column<Task>[] = [
  { slot: 'progress', label: 'progress' },
  { value: ({ retryCount, maxRetryCount }) => `${retryCount} / ${maxRetryCount}`, label: 'failuresAndLimit' },
  {
    value: (shown) => (isMoving(shown) && shown.status !== 'RUNNING' ? shown.nextExecuteTime : null),
    label: 'nextRun',
    as: 'time',
  },
  { value: () => order.data?.orderNo, label: 'order', as: 'serial', to: ({ orderId }) => toOrder(orderId) },
  { field: 'actor', label: 'askedBy', as: 'actor' },
  { field: 'createdAt', as: 'time' },
  { field: 'finishedAt', as: 'time' },
]
const identity: Column<Task>[] = [
  { field: 'taskCode', as: 'serial' },
  { field: 'businessKey', as: 'serial' },
]
const attemptColumns: Column<Schemas['Attempt']>[] = [
  { field: 'attempt' },
  { field: 'outcome', codes: ATTEMPT_OUTCOMES },
  { field: 'message', label: 'note', as: 'prose' },
  { field: 'trigger', codes: TRIGGERS },
  { field: 'startedAt', as: 'time' },
  { field: 'endedAt', label: 'finishedAt', as: 'time' },
]
</script>

<template>
  <WhenLoaded v-slot="{ data }" :reading="task">
    <PageHeading :title="taskName(data)" :parent="{ title: t('tasks'), to: '/tasks' }">
      <StateLabel :codes="TASK_STATES" :value="stateOf(data)" />
      <template #actions><TaskControls :task="data" /></template>
    </PageHeading>
    <NoticeBox v-if="data.cancelReason" tone="plain">{{ data.cancelReason }}</NoticeBox>
    <NoticeBox v-else-if="data.message && !data.finished" :tone="data.status === 'FAILED' ? 'bad' : 'waiting'">
      <strong>{{ data.message }}</strong>
      <p v-if="data.cancelInstead">{{ t('cannotCancel') }} {{ data.cancelInstead }}</p>
    </NoticeBox>
    <div class="panel padded stack">
      <FactList :row="data" :facts>
        <template #progress>
          <ProgressBar v-if="data.counters.total" :counters="data.counters" />
          <span v-else class="faint">–</span>
        </template>
      </FactList>
      <FactList :row="data" :facts="identity" :across="2" />
    </div>
    <RefreshPanel v-for="refresh in refreshes.data?.results" :key="refresh.id" :refresh />
    <PagePanel :title="t('attempts')">
      <PagedTable :pages="attempts" :columns="attemptColumns" empty="noAttempts" />
    </PagePanel>
  </WhenLoaded>
</template>

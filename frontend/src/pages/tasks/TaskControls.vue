<script setup lang="ts">
import { computed } from 'vue'
import { ActionButton, NoticeBox } from '@/components'
import { t, type Word } from '@/words'
import type { Task } from './state'

const { task } = defineProps<{ task: Task }>()

const NEVER_REDONE: Record<string, Word> = {
  RESIDENT_INCOME_PAYMENT_BATCH_PUSH: 'rerunOfPush',
  RESIDENT_INCOME_PAYMENT_BATCH_QUERY: 'rerunOfQuery',
  RESIDENT_INCOME_PAYMENT_REVIEW_CALLBACK_SIDE_EFFECT: 'rerunOfSideEffect',
  RESIDENT_INCOME_PAYMENT_STATUS_BULK_REFRESH: 'rerunOfRefresh',
  FILE_IMPORT: 'rerunOfImport',
}

const offered = computed(() => {
  const open = !task.finished && !task.cancelling
  return {
    cancel: open && !task.cancelInstead,
    stop: open && !task.stopRequested && !task.exhausted,
    retry: open && task.status === 'FAILED',
    trigger: open && task.stopRequested,
    rerun: open && task.status !== 'RUNNING' && !task.stopRequested && !task.prepared,
  }
})
const goesOn = (control: string) => ['retry', 'trigger', 'rerun'].includes(control)
</script>

<template>
  <ActionButton
    v-for="(isOffered, control) in offered"
    :key="control"
    :label="`${control}Task`"
    :explain="`${control}TaskExplained`"
    needs="CONTROL_TASKS"
    reason="optional"
    :look="control === 'rerun' || control === 'trigger' ? 'primary' : undefined"
    :danger="control === 'cancel'"
    :offered="isOffered"
    :submit="(api, reason) => api.post(`/tasks/{id}/${control}`, { id: task.id }, { reason })"
  >
    <NoticeBox v-if="goesOn(control)" tone="good">{{ t(NEVER_REDONE[task.taskType] ?? 'rerunOfAny') }}</NoticeBox>
  </ActionButton>
</template>

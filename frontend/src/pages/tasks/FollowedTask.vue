<script setup lang="ts">
import { watch } from 'vue'
import { reloadEverything } from '@/api/cache'
import { codeOf, nameOf } from '@/codes'
import { TASK_STATES } from '@/codes/tasks'
import { NoticeBox, ProgressBar } from '@/components'
import { followed } from '@/composables/following'
import { pollWhile } from '@/composables/polling'
import { useRead } from '@/composables/useRead'
import { t } from '@/words'
import { isMoving, stateOf, taskName } from './state'

const { id } = defineProps<{ id: number }>()
const task = useRead('/tasks/{id}', () => ({ id }))
pollWhile(() => task.data && isMoving(task.data))
watch(
  () => task.data?.status === 'SUCCESS',
  () => followed.delete(id) && reloadEverything(),
)
</script>

<template>
  <NoticeBox v-if="task.data" :tone="codeOf(TASK_STATES, stateOf(task.data))[2] ?? 'plain'" role="status">
    {{ taskName(task.data) }} · {{ nameOf(TASK_STATES, stateOf(task.data)) }}
    <ProgressBar :counters="task.data.counters" />
    <p class="muted">{{ task.data.message }}</p>
    <template #action>
      <RouterLink :to="`/tasks/${id}`" @click="followed.delete(id)">{{ t('open') }}</RouterLink>
    </template>
  </NoticeBox>
</template>

<script setup lang="ts">
import { addressOf } from '@/api/client'
import type { Schemas } from '@/api/types'
import { IMPORT_KINDS, IMPORT_STATUSES } from '@/codes/files'
import {
  ActionButton,
  type Column,
  DownloadLink,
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
import { isMoving } from '@/pages/tasks/state'
import { t } from '@/words'
import UploadAction from './UploadAction.vue'

const { id } = defineProps<{ id: number }>()

const record = useRead('/imports/{id}', () => ({ id }))
const errors = usePages('/imports/{id}/errors', () => ({ id }), { enabled: () => record.data?.errorCount })
pollWhile(() => record.data?.task && isMoving(record.data.task))

const effect: Column<Schemas['Import']>[] = [
  { field: 'created', label: 'newRows', as: 'count' },
  { field: 'updated', label: 'changedRows', as: 'count' },
  { field: 'unchanged', label: 'sameRows', as: 'count' },
  { field: 'amount', as: 'amount' },
]
const facts: Column<Schemas['Import']>[] = [
  { field: 'kind', codes: IMPORT_KINDS },
  { field: 'rows', as: 'count' },
  { field: 'createdBy', label: 'uploadedBy', as: 'actor' },
  { field: 'createdAt', label: 'time', as: 'time' },
]
const errorColumns: Column<Schemas['ImportError']>[] = [
  { field: 'row' },
  { field: 'column' },
  { field: 'message', label: 'reason', as: 'prose' },
]
</script>

<template>
  <WhenLoaded v-slot="{ data }" :reading="record">
    <PageHeading :title="data.fileName" :parent="{ title: t('imports'), to: '/imports' }">
      <StateLabel :codes="IMPORT_STATUSES" :value="data.status" />
      <ProgressBar v-if="data.task && !data.task.finished" :counters="data.task.counters" />
      <template #actions>
        <ActionButton
          label="discardImport"
          explain="discardExplained"
          needs="IMPORT"
          reason="none"
          :offered="data.status === 'CHECKED' || data.task?.exhausted === true"
          :submit="(api) => api.post('/imports/{id}/discard', { id })"
        />
        <ActionButton
          label="confirmImport"
          explain="confirmImportExplained"
          needs="IMPORT"
          look="primary"
          reason="none"
          :offered="data.status === 'CHECKED'"
          :submit="(api) => api.post('/imports/{id}/confirm', { id })"
        >
          <FactList :row="data" :facts="effect" />
        </ActionButton>
        <UploadAction :offered="['IMPORTED', 'REFUSED', 'DISCARDED'].includes(data.status)" />
      </template>
    </PageHeading>
    <NoticeBox v-if="data.status === 'CHECKED'" tone="waiting">{{ t('previewOnly') }}</NoticeBox>
    <NoticeBox v-if="data.task?.message && !data.task.finished" tone="warning">
      {{ data.task.message }}
      <template #action>
        <RouterLink :to="`/tasks/${data.task.id}`">{{ t('open') }}</RouterLink>
      </template>
    </NoticeBox>
    <NoticeBox v-if="data.queuedTaskIds.length" tone="plain">
      {{ t('statusesFollow') }}
      <template #action>
        <RouterLink :to="`/tasks/${data.queuedTaskIds[0]}`">{{ t('open') }}</RouterLink>
      </template>
    </NoticeBox>
    <NoticeBox v-for="warning in data.warnings" :key="warning" tone="warning">{{ warning }}</NoticeBox>
    <FactList class="panel padded" :row="data" :facts="data.rows === null ? facts : [...facts, ...effect]" />
    <PagePanel v-if="data.errorCount" :title="t('errorCount', { count: data.errorCount })" :hint="t('mendAndUpload')">
      <template #actions>
        <DownloadLink look="small" :href="addressOf('/imports/{id}/error-report', { id })" />
      </template>
      <PagedTable :pages="errors" :columns="errorColumns" />
    </PagePanel>
  </WhenLoaded>
</template>

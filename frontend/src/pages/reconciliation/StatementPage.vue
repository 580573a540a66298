<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { nameOf } from '@/codes'
import { DETAIL_STATUSES } from '@/codes/payments'
import { STATEMENT_STATUSES } from '@/codes/reconciliation'
import { STATEMENT_FIELDS } from '@/codes/settings'
import {
  type Column,
  DataTable,
  FactList,
  NoticeBox,
  PagedTable,
  PageHeading,
  PagePanel,
  StateLabel,
  WhenLoaded,
} from '@/components'
import { pollWhile } from '@/composables/polling'
import { usePages } from '@/composables/usePages'
import { useRead } from '@/composables/useRead'
import { toTask } from '@/links'
import { t } from '@/words'
import { ENTRY_COLUMNS, isBeingRead, periodOf, statementName } from './columns'

const { id } = defineProps<{ id: number }>()
const statement = useRead('/statements/{id}', () => ({ id }))
const entries = usePages('/statements/{id}/entries', () => ({ id }), { enabled: () => statement.data })
pollWhile(() => statement.data && isBeingRead(statement.data))

const facts: Column<Schemas['Statement']>[] = [
  { field: 'accountNumber', label: 'payAccountNumber', as: 'serial' },
  { value: periodOf, label: 'period' },
  { field: 'createdBy', label: 'uploadedBy', as: 'actor' },
  { field: 'createdAt', label: 'time', as: 'time', to: ({ taskId }) => toTask(taskId) },
  { field: 'entryCount', as: 'count' },
  { field: 'addedCount', as: 'count' },
  { field: 'foreignCount', as: 'count' },
  {
    field: 'breaksOpened',
    as: 'count',
    to: ({ breaksOpened }) => (breaksOpened ? '/reconciliation/breaks' : undefined),
  },
  { slot: 'changes', label: 'paymentsChanged', as: 'prose' },
]
const columnName = (name: string) => (Object.hasOwn(STATEMENT_FIELDS, name) ? nameOf(STATEMENT_FIELDS, name) : name)
const errorColumns: Column<Schemas['StatementRowError']>[] = [
  { field: 'row' },
  { value: ({ column }) => column && columnName(column), label: 'column' },
  { field: 'message', label: 'reason', as: 'prose' },
]
</script>

<template>
  <WhenLoaded v-slot="{ data }" :reading="statement">
    <PageHeading :title="statementName(data)" :parent="{ title: t('statements'), to: '/reconciliation/statements' }">
      <StateLabel :codes="STATEMENT_STATUSES" :value="data.status" />
    </PageHeading>
    <NoticeBox v-if="data.error" tone="bad">{{ data.error }}</NoticeBox>
    <NoticeBox v-for="warning in data.warnings" :key="warning" tone="warning">{{ warning }}</NoticeBox>
    <FactList class="panel padded" :row="data" :facts>
      <template #changes>
        <p v-for="(count, status) in data.changes" :key="status">
          <StateLabel :codes="DETAIL_STATUSES" :value="String(status)" />
          {{ t('countOfPayments', { count }) }}
        </p>
        <span v-if="!Object.keys(data.changes).length" class="faint">–</span>
      </template>
    </FactList>
    <PagePanel
      v-if="data.rowErrors.length"
      :title="t('errorCount', { count: data.rowErrors.length })"
      :hint="t('mendAndUpload')"
    >
      <DataTable :rows="data.rowErrors" :columns="errorColumns" />
    </PagePanel>
    <PagePanel v-else :title="t('addedCount')"><PagedTable :pages="entries" :columns="ENTRY_COLUMNS" /></PagePanel>
  </WhenLoaded>
</template>

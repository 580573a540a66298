<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { STATEMENT_STATUSES } from '@/codes/reconciliation'
import { type Column, PagedTable, PagePanel } from '@/components'
import { pollWhile } from '@/composables/polling'
import { usePages } from '@/composables/usePages'
import { toStatement } from '@/links'
import { isBeingRead, periodOf, statementName } from './columns'

const statements = usePages('/statements', () => ({}))
pollWhile(() => statements.data?.some(isBeingRead))

const columns: Column<Schemas['Statement']>[] = [
  { value: statementName, label: 'file', as: 'prose', to: ({ id }) => toStatement(id) },
  { field: 'accountNumber', label: 'payAccountNumber', as: 'serial' },
  { value: periodOf, label: 'period' },
  { field: 'status', codes: STATEMENT_STATUSES },
  { field: 'entryCount', as: 'count' },
  { field: 'addedCount', as: 'count' },
  { field: 'breaksOpened', as: 'count' },
  { field: 'createdAt', label: 'time', as: 'time' },
]
</script>

<template>
  <PagePanel><PagedTable :pages="statements" :columns empty="noStatements" /></PagePanel>
</template>

<script setup lang="ts">
import { addressOf } from '@/api/client'
import type { Schemas } from '@/api/types'
import { LEDGER_KINDS } from '@/codes/reconciliation'
import { type Column, DataTable, DownloadLink, PagedTable, PagePanel, WhenLoaded } from '@/components'
import { useCompanies } from '@/composables/parties'
import { usePages } from '@/composables/usePages'
import { useRead } from '@/composables/useRead'
import { t } from '@/words'

const balances = useRead('/ledger/balances', () => ({}))
const entries = usePages('/ledger', () => ({}))
const companies = useCompanies()

const books = (['rent', 'payable', 'inTransit', 'suspense', 'bank'] as const).map(
  (field) => ({ field, label: `${field}Book`, as: 'amount' }) as const,
)
const balanceColumns: Column<Schemas['LedgerBalance']>[] = [
  { field: 'companyName', label: 'company', as: 'prose' },
  ...books,
]
const columns: Column<Schemas['LedgerEntry']>[] = [
  { field: 'createdAt', label: 'time', as: 'time' },
  {
    value: ({ companyId }) => companies.value.find(({ id }) => id === companyId)?.companyName,
    label: 'company',
    as: 'prose',
  },
  { field: 'kind', codes: LEDGER_KINDS },
  { value: ({ redLetter }) => (redLetter ? t('redLetter') : null), label: 'note' },
  ...books,
]
</script>

<template>
  <PagePanel :title="t('balances')" :hint="t('balancesHint')">
    <WhenLoaded v-slot="{ data }" :reading="balances"><DataTable :rows="data" :columns="balanceColumns" /></WhenLoaded>
  </PagePanel>
  <PagePanel :title="t('ledgerEntries')">
    <template #actions><DownloadLink look="small" :href="addressOf('/exports/{kind}', { kind: 'ledger' })" /></template>
    <PagedTable :pages="entries" :columns />
  </PagePanel>
</template>

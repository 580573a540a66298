<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { BILL_STATUSES } from '@/codes/accounts'
import { CodeSelect, type Column, MonthInput, PagedTable, PagePanel, PartnerSelect } from '@/components'
import { asId, useFilters } from '@/composables/useFilters'
import { usePages } from '@/composables/usePages'
import { toOrder } from '@/links'
import { t } from '@/words'
import { type Bill, BILL_FIGURES } from './columns'

const { source } = defineProps<{ source: '/bills' | '/bills/reviewed' }>()

const filters = useFilters<{ partnerId: string; month: string; status: keyof typeof BILL_STATUSES }>(
  'partnerId',
  'month',
  'status',
)
const bills = usePages(source, () => ({ ...filters, partnerId: asId(filters.partnerId) }))

const columns: Column<Bill | Schemas['ReviewedBill']>[] = [
  { field: 'stationNo', to: (bill) => `/accounts/${bill.accountId}?bill=${bill.id}` },
  ...BILL_FIGURES,
  source === '/bills'
    ? { value: (bill) => 'why' in bill && bill.why, label: 'why', as: 'prose' }
    : {
        value: (bill) => bill.latestPaymentOrderId && t('open'),
        label: 'latestOrder',
        to: (bill) => toOrder(bill.latestPaymentOrderId),
      },
]
</script>

<template>
  <PagePanel>
    <template #filters>
      <PartnerSelect v-model="filters.partnerId" filter />
      <MonthInput v-model="filters.month" class="filter" :placeholder="t('month')" />
      <CodeSelect v-model="filters.status" :codes="BILL_STATUSES" :filter="t('status')" />
    </template>
    <PagedTable :pages="bills" :columns :empty="bills.next ? 'noneSoFar' : 'nothingMatches'" />
  </PagePanel>
</template>

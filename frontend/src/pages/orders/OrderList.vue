<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { inLanguage, t } from '@/words'
import { HELD_ORDER_STATUSES, ORDER_KINDS, ORDER_STATUSES } from '@/codes/orders'
import {
  CodeSelect,
  type Column,
  MonthInput,
  PagedTable,
  PagePanel,
  PartnerSelect,
  SearchBox,
  StateLabel,
} from '@/components'
import { pollWhile, SELDOM_MS } from '@/composables/polling'
import { asId, useFilters } from '@/composables/useFilters'
import { usePages } from '@/composables/usePages'
import { toOrder } from '@/links'

type Order = Schemas['Order']

const filters = useFilters<Pick<Order, 'status' | 'kind'> & Record<'search' | 'partnerId' | 'settlementMonth', string>>(
  'search',
  'status',
  'kind',
  'partnerId',
  'settlementMonth',
)
const orders = usePages('/payment-orders', () => ({ ...filters, partnerId: asId(filters.partnerId) }))
pollWhile(() => orders.data?.some(({ status }) => ['ASSEMBLING', 'IN_REVIEW', 'WAIT_PAY'].includes(status)), SELDOM_MS)

const subject = (order: Order) => order.partnerName || `${inLanguage(ORDER_KINDS.PAYOUT)} ${order.fileNo ?? ''}`
const columns: Column<Order>[] = [
  { field: 'orderNo', as: 'serial', to: (order) => toOrder(order.id) },
  { value: subject, label: 'partnerOrFile', as: 'prose' },
  { field: 'settlementMonth', as: 'month' },
  { slot: 'status', label: 'status' },
  { field: 'payableCount', as: 'count' },
  { field: 'payableAmount', as: 'amount' },
  { field: 'paidAmount', as: 'amount' },
  { field: 'createdBy', label: 'madeBy', as: 'actor' },
  { field: 'createdAt', as: 'time' },
]
</script>

<template>
  <PagePanel>
    <template #filters>
      <SearchBox v-model="filters.search" :label="t('orderSearch')" />
      <PartnerSelect v-model="filters.partnerId" filter />
      <MonthInput v-model="filters.settlementMonth" class="filter" :placeholder="t('settlementMonth')" />
      <CodeSelect v-model="filters.status" :codes="ORDER_STATUSES" :filter="t('status')" />
      <CodeSelect v-model="filters.kind" :codes="ORDER_KINDS" :filter="t('kind')" />
    </template>
    <PagedTable :pages="orders" :columns :empty="Object.values(filters).some(Boolean) ? 'nothingMatches' : 'noOrders'">
      <template #status="{ row }">
        <StateLabel :codes="row.heldAsDuplicate ? HELD_ORDER_STATUSES : ORDER_STATUSES" :value="row.status" />
      </template>
    </PagedTable>
  </PagePanel>
</template>

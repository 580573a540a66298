<script setup lang="ts">
import { ref } from 'vue'
import type { Schemas } from '@/api/types'
import { CAUSES, DETAIL_REASONS, DETAIL_STATUSES } from '@/codes/payments'
import {
  CardSwitch,
  type Column,
  DataTable,
  FactList,
  PageHeading,
  PagePanel,
  StateLabel,
  WhenLoaded,
} from '@/components'
import { pollWhile } from '@/composables/polling'
import { useRead } from '@/composables/useRead'
import { t } from '@/words'
import { BILL_COLUMNS, ORDER_LINK, type Payment, whyOf } from './columns'
import PaymentActions from './PaymentActions.vue'

const { id } = defineProps<{ id: number }>()
const showCards = ref(false)
const payment = useRead('/details/{id}', () => ({ id, showCards: showCards.value }))
pollWhile(() => ['WAIT_PUSH', 'SENDING', 'WAIT_QUERY', 'SUSPENDED', 'REFUNDING'].includes(payment.data?.status ?? ''))

const facts: Column<Payment>[] = [
  { field: 'amount', as: 'amount' },
  { field: 'payeeName' },
  { field: 'payeeCard', as: 'serial' },
  { field: 'payeeBank' },
  ORDER_LINK,
  { field: 'batchNo', as: 'serial', to: ({ orderId, batchId }) => `/orders/${orderId}?batch=${batchId}` },
  ...BILL_COLUMNS,
  { value: ({ lineNo, partNo, partCount }) => t('lineAndPart', { lineNo, partNo, partCount }), label: 'orderLine' },
  { field: 'bankReference', as: 'serial' },
  { value: whyOf, label: 'note' },
]
const steps: Column<Schemas['DetailStep']>[] = [
  { field: 'createdAt', label: 'time', as: 'time' },
  { field: 'toStatus', label: 'becameStatus', codes: DETAIL_STATUSES },
  { field: 'cause', codes: CAUSES },
  { field: 'reason', codes: DETAIL_REASONS },
  { field: 'actor', as: 'actor' },
  { field: 'note', as: 'prose' },
]
</script>

<template>
  <WhenLoaded v-slot="{ data }" :reading="payment">
    <PageHeading :title="data.serial" :parent="{ title: data.orderNo, to: `/orders/${data.orderId}` }">
      <StateLabel :codes="DETAIL_STATUSES" :value="data.status" />
      <template #actions>
        <CardSwitch v-model="showCards" />
        <PaymentActions :payments="[data]" :order-id="data.orderId" />
      </template>
    </PageHeading>
    <FactList class="panel padded" :row="data" :facts />
    <PagePanel :title="t('paymentHistory')"><DataTable :rows="data.history" :columns="steps" /></PagePanel>
  </WhenLoaded>
</template>

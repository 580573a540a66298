<script setup lang="ts">
import { computed, ref } from 'vue'
import { ActionButton, AmountSummary, FormField, TimeInput } from '@/components'
import { formatTime } from '@/format'
import ControlAction from '@/pages/payments/ControlAction.vue'
import { type Line, isUnderWay, type Order, type Payments } from './order'
import ReissueAction from './ReissueAction.vue'
import ReviewActions from './ReviewActions.vue'

const { order, payments } = defineProps<{ order: Order; payments?: Payments }>()
const chosenLines = defineModel<Line[]>('chosenLines', { required: true })

const payNotBefore = ref<string | null>(null)
const nothingSent = computed(() => !payments || payments.groups.unsent.count === payments.totalCount)
const noneAtBank = computed(
  () => !payments || payments.groups.unsent.count + payments.groups.cancelled.count === payments.totalCount,
)
const cancellable = computed(() => (isUnderWay(order) || order.status === 'REJECTED') && noneAtBank.value)
</script>

<template>
  <ActionButton
    label="setPayNotBefore"
    explain="payNotBeforeExplained"
    needs="ORDER"
    :offered="isUnderWay(order) && order.paymentType !== 'OFFLINE' && nothingSent"
    :submit="
      (api, reason) => api.post('/payment-orders/{id}/pay-not-before', { id: order.id }, { payNotBefore, reason })
    "
    @open="payNotBefore ??= order.payNotBefore && formatTime(order.payNotBefore).replace(' ', 'T')"
  >
    <FormField label="payNotBefore" optional><TimeInput v-model="payNotBefore" /></FormField>
  </ActionButton>
  <ActionButton
    label="cancelOrder"
    :explain="order.kind === 'PAYOUT' ? 'cancelPayoutExplained' : 'cancelOrderExplained'"
    needs="ORDER"
    danger
    :offered="cancellable"
    :submit="(api, reason) => api.post('/payment-orders/{id}/cancel', { id: order.id }, { reason })"
  >
    <AmountSummary :count="order.payableCount" :amount="order.payableAmount" counted="payableCount" />
  </ActionButton>
  <ControlAction
    action="pause"
    :look="undefined"
    :choice="{ orderId: order.id }"
    :offered="Boolean(payments?.batches.some((batch) => batch.unsent && !batch.stopReason))"
  />
  <ReissueAction :order :offered="order.settledCount > order.paidCount" />
  <ReviewActions v-model:excluded="chosenLines" :order />
</template>

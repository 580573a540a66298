<script setup lang="ts">
import { computed, reactive, shallowRef } from 'vue'
import type { Writer } from '@/api/client'
import { ActionButton, AmountSummary, NoticeBox } from '@/components'
import { can } from '@/composables/session'
import { formatAmount, sumAmounts } from '@/format'
import { t } from '@/words'
import { awaitsVerdict, isOwnOrder, type Line, type Order } from './order'

const { order } = defineProps<{ order: Order }>()
const excluded = defineModel<Line[]>('excluded', { required: true })

// The verdict is for the order as it was when the dialog opened, whatever a poll brings meanwhile.
const seen = shallowRef(order)
const whyExcluded = reactive<Record<number, string>>({})
const isOwn = computed(() => isOwnOrder(order))
const toPay = computed(() =>
  sumAmounts([seen.value.payableAmount, ...excluded.value.map(({ amount }) => `-${amount}`)]),
)

function verdict(passed: boolean, comment: string) {
  const { id, dataVersion, reviewPlanId, submitRound, review } = seen.value
  const approvalAttempt = (review?.approvalAttempt ?? 0) + 1
  return { paymentOrderId: id, dataVersion, reviewPlanId, submitRound, approvalAttempt, passed, comment }
}

function approve(api: Writer, comment: string) {
  const excludedLines = excluded.value.map(({ id, lineNo }) => ({ lineNo, reason: whyExcluded[id] ?? '' }))
  return api.post('/review-callbacks', {}, { ...verdict(true, comment), expectedAmount: toPay.value, excludedLines })
}
</script>

<template>
  <span v-if="awaitsVerdict(order) && isOwn && can('REVIEW')" class="muted">{{ t('ownOrder') }}</span>
  <ActionButton
    label="reject"
    :explain="order.kind === 'PAYOUT' ? 'rejectPayoutExplained' : 'rejectExplained'"
    needs="REVIEW"
    danger
    :offered="awaitsVerdict(order) && !isOwn"
    :submit="(api, comment) => api.post('/review-callbacks', {}, verdict(false, comment))"
    @open="seen = order"
    @done="excluded = []"
  >
    <AmountSummary :count="seen.payableCount" :amount="seen.payableAmount" counted="payableCount" />
  </ActionButton>
  <ActionButton
    label="approve"
    explain="approveExplained"
    needs="REVIEW"
    look="primary"
    :offered="awaitsVerdict(order) && !isOwn"
    :submit="approve"
    @open="seen = order"
    @done="excluded = []"
  >
    <AmountSummary :count="seen.payableCount - excluded.length" :amount="toPay" counted="payableCount" />
    <NoticeBox v-if="seen.warningCount" tone="warning">{{ t('warningCount', { count: seen.warningCount }) }}</NoticeBox>
    <el-form-item
      v-for="line in excluded"
      :key="line.id"
      :label="t('whyExcluded', { lineNo: line.lineNo, name: line.payeeName, amount: formatAmount(line.amount) })"
    >
      <el-input v-model="whyExcluded[line.id]" maxlength="200" required />
    </el-form-item>
  </ActionButton>
</template>

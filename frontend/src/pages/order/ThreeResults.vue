<script setup lang="ts">
/** Approved, told and paid are three different things, and are never shown as one. */
import { computed } from 'vue'
import { type Code, codeOf } from '@/codes'
import { NOTICE_OUTCOMES, ORDER_STATUSES } from '@/codes/orders'
import { ActionButton, ProgressBar } from '@/components'
import { useRead } from '@/composables/useRead'
import { formatAmount, formatTime } from '@/format'
import { inLanguage, t } from '@/words'
import { type Order, paymentResult, type Payments, reviewResult } from './order'
import ResultCard from './ResultCard.vue'

const { order, payments } = defineProps<{ order: Order; payments?: Payments }>()
const told = useRead('/payment-orders/{id}/notice', () => ({ id: order.id }))
const notice = computed(() => told.data)

function noticeResult(): Code {
  if (notice.value?.outcome) return codeOf(NOTICE_OUTCOMES, notice.value.outcome)
  if (!order.partnerId) return ['无需通知', 'Not needed', 'plain']
  if (told.problem) return ['暂时无法读取', 'Cannot be read now', 'unknown']
  return ['尚未通知', 'Not told yet', 'plain']
}
const shown = (code: Code) => ({ result: inLanguage(code), tone: code[2] ?? 'plain' })
</script>

<template>
  <div class="panel thirds">
    <ResultCard :title="t('review')" v-bind="shown(reviewResult(order))">
      <p v-if="order.review">
        {{ order.review.approver }} · {{ formatTime(order.review.createdAt) }}
        <template v-if="order.submitRound > 1">· {{ t('roundNumber', { number: order.submitRound }) }}</template>
      </p>
      <ProgressBar v-if="order.status === 'IN_REVIEW'" :counters="order.review?.task?.counters" />
      <p>
        {{ t('payableLines', { count: order.payableCount }) }}
        <RouterLink v-if="order.unqualifiedCount" to="?tab=lines&only=UNQUALIFIED">
          {{ t('unqualifiedLines', { count: order.unqualifiedCount, amount: formatAmount(order.unqualifiedAmount) }) }}
        </RouterLink>
      </p>
    </ResultCard>
    <ResultCard :title="t('partnerNotice')" v-bind="shown(noticeResult())">
      <p v-if="notice?.completedAt">{{ formatTime(notice.completedAt) }}</p>
      <p v-if="notice && notice.pageCount > 1">
        {{ t('pagesDelivered', { done: notice.deliveredPages, total: notice.pageCount }) }}
      </p>
      <p v-if="notice?.cause">{{ notice.cause }}</p>
      <p v-else>{{ t(order.partnerId ? 'noticeIsNotPayment' : 'payoutHasNoPartner') }}</p>
      <ActionButton
        label="resendNotice"
        explain="resendExplained"
        needs="CONTROL_TASKS"
        look="link"
        :offered="notice?.canResend === true"
        :submit="(api, reason) => api.post('/notices/{id}/resend', { id: notice!.noticeId! }, { reason })"
      />
    </ResultCard>
    <ResultCard
      :title="t('payment')"
      v-bind="shown(paymentResult(order, payments) ?? codeOf(ORDER_STATUSES, order.status))"
    >
      <dl>
        <dt>{{ t('payableAmount') }}</dt>
        <dd>{{ formatAmount(order.payableAmount) }}</dd>
        <dt>{{ t('paidAmount') }}</dt>
        <dd>{{ formatAmount(payments?.groups.paid.amount ?? order.paidAmount) }}</dd>
      </dl>
      <p v-if="order.payNotBefore">{{ t('payNotBefore') }} {{ formatTime(order.payNotBefore) }}</p>
    </ResultCard>
  </div>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: max-content max-content;
  gap: 0 16px;
  margin: 0;
}
dd {
  margin: 0;
  color: var(--ink);
  font-weight: 600;
  text-align: right;
}
</style>

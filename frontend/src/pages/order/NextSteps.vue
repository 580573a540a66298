<script setup lang="ts">
import type { Writer } from '@/api/client'
import { ActionButton, ProgressBar } from '@/components'
import { useRead } from '@/composables/useRead'
import { taskName } from '@/pages/tasks/state'
import { t } from '@/words'
import NextStep from './NextStep.vue'
import type { Order, Payments } from './order'
import PaymentSteps from './PaymentSteps.vue'

const { order } = defineProps<{ order: Order; payments?: Payments }>()
const stuck = useRead('/tasks', () => ({ orderId: order.id, exhausted: true, limit: 3 }))

const confirmDuplicate = (api: Writer, reason: string) =>
  api.post('/payment-orders/{id}/confirm-duplicate', { id: order.id }, { reason })
</script>

<template>
  <ul class="panel" :aria-label="t('nextSteps')">
    <NextStep v-if="order.failure" tone="bad" :title="t('assemblyFailed')" :advice="order.failure" />
    <NextStep
      :hidden="!order.heldAsDuplicate"
      tone="warning"
      :title="t('suspectedDuplicate')"
      :advice="t('duplicateAdvice')"
      :count="order.payableCount"
      :amount="order.payableAmount"
    >
      <RouterLink :to="`/orders/${order.duplicateOfId}`">{{ t('earlierOrder') }}</RouterLink>
      <ActionButton
        label="confirmNotDuplicate"
        explain="duplicateAdvice"
        needs="ORDER"
        look="small"
        :submit="confirmDuplicate"
      />
    </NextStep>
    <NextStep
      v-if="order.status === 'ASSEMBLING' && !order.heldAsDuplicate"
      tone="busy"
      :title="t('assembling')"
      :advice="order.task?.message ?? t('assemblingAdvice')"
    >
      <ProgressBar :counters="order.task?.counters" />
    </NextStep>
    <NextStep
      :hidden="order.status !== 'REJECTED'"
      tone="bad"
      :title="order.review?.comment || t('wasRejected')"
      :advice="t(order.kind === 'PAYOUT' ? 'rejectedPayoutAdvice' : 'rejectedAdvice')"
    >
      <ActionButton
        label="resubmit"
        :explain="order.kind === 'PAYOUT' ? 'resubmitPayoutExplained' : 'resubmitExplained'"
        needs="ORDER"
        look="small"
        reason="none"
        :submit="(api) => api.post('/payment-orders/{id}/resubmit', { id: order.id }, {})"
      />
    </NextStep>
    <template v-if="order.status === 'IN_REVIEW'">
      <NextStep
        v-if="order.warningCount"
        tone="warning"
        :title="t('linesToLookAt')"
        :advice="t('linesToLookAtAdvice')"
        :count="order.warningCount"
      >
        <RouterLink to="?tab=lines&only=WARNINGS">{{ t('open') }}</RouterLink>
      </NextStep>
      <NextStep
        v-if="order.leftOutCount"
        tone="warning"
        :title="t('someLeftOut')"
        :advice="t('someLeftOutAdvice')"
        :count="order.leftOutCount"
      >
        <RouterLink to="?tab=leftOut">{{ t('open') }}</RouterLink>
      </NextStep>
      <NextStep v-for="note in order.fileNotes" :key="note" tone="warning" :title="note" />
    </template>
    <NextStep
      v-if="order.status === 'WAIT_PAY' && order.paymentType === 'OFFLINE'"
      tone="waiting"
      :title="t('payOffline')"
      :advice="t('payOfflineAdvice')"
      :count="order.payableCount - order.settledCount"
    >
      <RouterLink to="/imports">{{ t('imports') }}</RouterLink>
    </NextStep>
    <NextStep
      v-for="task in stuck.data?.results"
      :key="task.id"
      tone="bad"
      :title="t('taskFailed', { name: taskName(task) })"
      :advice="task.message ?? ''"
    >
      <RouterLink :to="`/tasks/${task.id}`">{{ t('dealWithIt') }}</RouterLink>
    </NextStep>
    <PaymentSteps v-if="payments" :order :payments />
  </ul>
</template>

<style scoped>
ul {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr) auto auto auto;
  column-gap: 10px;
  margin: 0;
  padding: 0;
}
ul:not(:has(li:not([hidden]))) {
  display: none;
}
</style>

<script setup lang="ts">
/** What a run that did not go through needs, in the order in which to do it. */
import { computed } from 'vue'
import { addressOf } from '@/api/client'
import { nameOf } from '@/codes'
import { STOP_REASONS } from '@/codes/payments'
import { DownloadLink } from '@/components'
import { useRead } from '@/composables/useRead'
import { formatActor } from '@/format'
import ControlAction from '@/pages/payments/ControlAction.vue'
import DecideActions from '@/pages/reconciliation/DecideActions.vue'
import StatementActions from '@/pages/reconciliation/StatementActions.vue'
import { t } from '@/words'
import NextStep from './NextStep.vue'
import { type Order, type Payments, type Tile, totalIn } from './order'

const { order, payments } = defineProps<{ order: Order; payments: Payments }>()

const awaiting = () => ({ orderId: order.id, decision: 'PROPOSED' }) as const
const settlements = useRead('/settlements', awaiting)
const reversals = useRead('/reversals', awaiting)

const failed = computed(() => totalIn(payments, 'PUSH_PAY_FAIL', 'PAY_FAIL'))
const stopped = computed(() => payments.batches.filter((batch) => batch.stopReason && batch.unsent))
const whyStopped = computed(() =>
  [...new Set(stopped.value.map((batch) => nameOf(STOP_REASONS, batch.stopReason!)))].join('; '),
)
const inBatches = (batches: Tile[]) => ({ orderId: order.id, batchNos: batches.map((batch) => batch.batchNo) })
const listOf = (state: string) => `?tab=payments&state=${state}#records`
</script>

<template>
  <NextStep
    :hidden="!payments.groups.unknown.count"
    tone="unknown"
    :title="t('unknownPayments')"
    :advice="t('unknownAdvice')"
    v-bind="payments.groups.unknown"
  >
    <RouterLink :to="listOf('unknown')">{{ t('open') }}</RouterLink>
    <StatementActions look="small" />
  </NextStep>
  <NextStep :hidden="!failed.count" tone="bad" :title="t('failedPayments')" :advice="t('failedAdvice')" v-bind="failed">
    <RouterLink :to="listOf('failed')">{{ t('open') }}</RouterLink>
    <DownloadLink
      label="downloadFailures"
      look="small"
      :href="addressOf('/exports/{kind}', { kind: 'failures', orderNo: order.orderNo })"
    />
    <ControlAction action="close" :choice="{ orderId: order.id }" />
  </NextStep>
  <NextStep
    :hidden="!payments.held.count"
    tone="warning"
    :title="t('heldPayments')"
    :advice="t('heldAdvice')"
    v-bind="payments.held"
  >
    <RouterLink :to="listOf('held')">{{ t('open') }}</RouterLink>
    <ControlAction action="close" :choice="{ orderId: order.id }" />
  </NextStep>
  <NextStep
    :hidden="!stopped.length"
    tone="paused"
    :title="t('stoppedBecause', { why: whyStopped })"
    :advice="t('stoppedAdvice')"
    v-bind="payments.stopped"
  >
    <RouterLink :to="listOf('unsent')">{{ t('open') }}</RouterLink>
    <ControlAction action="cancel" :choice="inBatches(stopped)" />
    <ControlAction action="resume" :choice="inBatches(stopped)" />
  </NextStep>
  <NextStep
    v-for="each in settlements.data?.results"
    :key="each.id"
    tone="waiting"
    :title="t('settlementAwaits', { name: formatActor(each.proposedBy) })"
    :advice="each.reason"
    :count="each.count"
    :amount="each.amount"
  >
    <DecideActions kind="settlements" :proposal="each" look="small" />
  </NextStep>
  <NextStep
    v-for="each in reversals.data?.results"
    :key="each.id"
    tone="waiting"
    :title="t('reversalAwaits', { name: formatActor(each.proposedBy) })"
    :advice="each.reason"
    :count="each.count"
    :amount="each.amount"
  >
    <RouterLink :to="`/reconciliation/reversals/${each.id}`">{{ t('open') }}</RouterLink>
    <DecideActions kind="reversals" :proposal="each" look="small" />
  </NextStep>
</template>

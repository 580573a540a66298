<script setup lang="ts">
/** What can be done to every one of some chosen payments of one order. */
import { computed } from 'vue'
import type { Payment } from './columns'
import ControlAction from './ControlAction.vue'
import ReverseAction from './ReverseAction.vue'
import SettleAction from './SettleAction.vue'

const { payments, orderId } = defineProps<{ payments: Payment[]; orderId: number }>()
const emit = defineEmits<{ done: [] }>()

const serials = computed(() => payments.map((payment) => payment.serial))
const all = (fits: (payment: Payment) => boolean) => payments.length > 0 && payments.every(fits)
const allIn = (...statuses: Payment['status'][]) => all(({ status }) => statuses.includes(status))
const onDone = () => emit('done')
const control = computed(() => ({ choice: { orderId, serials: serials.value }, onDone }))
</script>

<template>
  <ControlAction v-bind="control" action="pause" :offered="allIn('WAIT_PUSH') && all(({ paused }) => !paused)" />
  <ControlAction v-bind="control" action="resume" :offered="allIn('WAIT_PUSH')" />
  <ControlAction v-bind="control" action="cancel" :offered="allIn('WAIT_PUSH')" />
  <ControlAction v-bind="control" action="resume" label="queryAgain" :offered="allIn('SUSPENDED')" />
  <ControlAction
    v-bind="control"
    action="close"
    :offered="allIn('PUSH_PAY_FAIL', 'PAY_FAIL') || all(({ held }) => held)"
  />
  <SettleAction :choice="{ serials }" :offered="allIn('SUSPENDED', 'WAIT_QUERY', 'SENDING')" @done="onDone" />
  <ReverseAction :chosen="serials" :offered="allIn('PAY_SUCCESS', 'REFUND_FAILED', 'SUSPENDED')" @done="onDone" />
</template>

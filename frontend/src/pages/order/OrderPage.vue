<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { nameOf } from '@/codes'
import { HELD_ORDER_STATUSES, ORDER_KINDS, ORDER_STATUSES, PAYMENT_TYPES } from '@/codes/orders'
import { PageHeading, StateLabel, WhenLoaded } from '@/components'
import { pollWhile } from '@/composables/polling'
import { useRead } from '@/composables/useRead'
import { formatActor, formatMonth, formatTime } from '@/format'
import { isMoving } from '@/pages/tasks/state'
import { t } from '@/words'
import BankFiles from './BankFiles.vue'
import MoneyPanel from './MoneyPanel.vue'
import NextSteps from './NextSteps.vue'
import { type Line, isUnderWay } from './order'
import OrderActions from './OrderActions.vue'
import OrderRecords from './OrderRecords.vue'
import ThreeChecks from './ThreeChecks.vue'
import ThreeResults from './ThreeResults.vue'

const { id } = defineProps<{ id: number }>()

const order = useRead('/payment-orders/{id}', () => ({ id }))
const payments = useRead('/payment-orders/{id}/payments', () => ({ id }), { enabled: () => order.data })
const tasks = useRead('/tasks', () => ({ orderId: id, unfinished: true, limit: 20 }))
pollWhile(() => (order.data && isUnderWay(order.data)) || tasks.data?.results.some(isMoving))

const chosenLines = ref<Line[]>([])
// Lines are ticked for one purpose, which goes with the order's status and round.
watch(
  () => `${order.data?.status} ${order.data?.submitRound}`,
  () => (chosenLines.value = []),
)
const built = computed(() => (payments.data?.batches.length ? payments.data : undefined))
</script>

<template>
  <WhenLoaded v-slot="{ data }" :reading="order">
    <div>
      <PageHeading :title="data.orderNo" :parent="{ title: t('orders'), to: '/orders' }">
        <StateLabel :codes="data.heldAsDuplicate ? HELD_ORDER_STATUSES : ORDER_STATUSES" :value="data.status" />
        <template #actions>
          <OrderActions v-model:chosen-lines="chosenLines" :order="data" :payments="built" />
        </template>
      </PageHeading>
      <p class="about muted">
        <span>{{ data.partnerName || `${nameOf(ORDER_KINDS, data.kind)} ${data.fileNo ?? ''}` }}</span>
        <span>{{ t('settlementMonth') }} {{ formatMonth(data.settlementMonth) }}</span>
        <span>{{ nameOf(PAYMENT_TYPES, data.paymentType) }}</span>
        <span>{{ t('madeByAt', { name: formatActor(data.createdBy), time: formatTime(data.createdAt) }) }}</span>
        <RouterLink v-if="data.followUpOfId" :to="`/orders/${data.followUpOfId}`">{{ t('originalOrder') }}</RouterLink>
        <RouterLink v-for="(followUp, index) in data.followUpIds" :key="followUp" :to="`/orders/${followUp}`">
          {{ t('followUpOrder', { number: index + 1 }) }}
        </RouterLink>
      </p>
    </div>
    <ThreeResults :order="data" :payments="built" />
    <NextSteps :order="data" :payments="built" />
    <template v-if="built">
      <BankFiles :order-id="id" />
      <MoneyPanel :payments="built" />
      <ThreeChecks :order-id="id" />
    </template>
    <OrderRecords v-model:chosen-lines="chosenLines" :order="data" :built="Boolean(built)" />
  </WhenLoaded>
</template>

<style scoped>
.about {
  display: flex;
  flex-wrap: wrap;
  gap: 0 20px;
}
</style>

<script setup lang="ts">
import { computed } from 'vue'
import { useRoute } from 'vue-router'
import { PageTabs } from '@/components'
import TaskTable from '@/pages/tasks/TaskTable.vue'
import CompanyTable from './CompanyTable.vue'
import LeftOutTable from './LeftOutTable.vue'
import LineTable from './LineTable.vue'
import NoticeTable from './NoticeTable.vue'
import type { Line, Order } from './order'
import PaymentTable from './PaymentTable.vue'
import ReviewLog from './ReviewLog.vue'

const { order, built } = defineProps<{ order: Order; built: boolean }>()
const chosenLines = defineModel<Line[]>('chosenLines', { required: true })
const route = useRoute()

const names = computed(() =>
  (
    [
      built && 'payments',
      'lines',
      order.leftOutCount > 0 && 'leftOut',
      'companies',
      'reviewLog',
      order.partnerId !== null && 'notices',
      'tasks',
    ] as const
  ).filter((name) => name !== false),
)
const current = computed(() => names.value.find((name) => name === route.query.tab) ?? names.value[0])
const tabs = computed(() =>
  names.value.map((tab) => ({ label: tab, to: { query: { tab } }, current: tab === current.value })),
)
</script>

<template>
  <div id="records" class="stack">
    <PageTabs :tabs />
    <PaymentTable v-if="current === 'payments'" :order />
    <LineTable v-else-if="current === 'lines'" v-model:chosen="chosenLines" :order />
    <LeftOutTable v-else-if="current === 'leftOut'" :order />
    <CompanyTable v-else-if="current === 'companies'" :id="order.id" />
    <ReviewLog v-else-if="current === 'reviewLog'" :id="order.id" />
    <NoticeTable v-else-if="current === 'notices'" :order-id="order.id" />
    <TaskTable v-else :order-id="order.id" />
  </div>
</template>

<style scoped>
/* A short list must not pull the page up under the pointer. */
#records {
  min-height: 420px;
  padding-top: 6px;
}
</style>

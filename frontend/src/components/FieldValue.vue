<script setup lang="ts" generic="Row">
import { computed } from 'vue'
import { formatActor, formatAge, formatAmount, formatCount, formatMonth, formatTime } from '@/format'
import { t } from '@/words'
import { type Column, valueOf } from './columns'
import StateLabel from './StateLabel.vue'

const { column, row } = defineProps<{ column: Column<Row>; row: Row }>()

const FORMATS: Record<string, (value: never) => string> = {
  amount: formatAmount,
  count: formatCount,
  month: formatMonth,
  time: formatTime,
  age: formatAge,
  actor: formatActor,
  yesNo: (value) => t(value ? 'yes' : 'no'),
}
const value = computed(() => valueOf(column, row) ?? '')
const text = computed(() => (FORMATS[column.as ?? ''] ?? String)(value.value as never))
const target = computed(() => column.to?.(row))
</script>

<template>
  <span v-if="value === ''" class="faint">–</span>
  <StateLabel v-else-if="column.codes" :codes="column.codes" :value="text" />
  <RouterLink v-else-if="target" :to="target">{{ text }}</RouterLink>
  <span v-else-if="column.as === 'amount' && value === '0.00'" class="faint">{{ text }}</span>
  <template v-else>{{ text }}</template>
</template>

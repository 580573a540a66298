<script setup lang="ts">
import { computed } from 'vue'
import type { Schemas } from '@/api/types'
import { MONEY_GROUPS, type MoneyGroup } from '@/codes/payments'
import { PagePanel, StateLabel } from '@/components'
import { formatAmount, toFen } from '@/format'
import { t } from '@/words'
import BatchMap from './BatchMap.vue'
import type { Payments } from './order'

const { payments } = defineProps<{ payments: Payments }>()

const groups = computed(() =>
  (Object.keys(MONEY_GROUPS) as MoneyGroup[]).map((name) => ({ name, ...payments.groups[name] })),
)
const perMille = ({ amount }: Schemas['Counted']) =>
  Number((toFen(amount) * 1000n) / (toFen(payments.totalAmount) || 1n))
const total = computed(
  () => `${t('countOfPayments', { count: payments.totalCount })} · ${formatAmount(payments.totalAmount)}`,
)
</script>

<template>
  <PagePanel :title="t('whereTheMoneyIs')" :hint="total">
    <div class="padded stack">
      <div class="bar" aria-hidden="true">
        <template v-for="group in groups" :key="group.name">
          <span v-if="group.count" :class="`fill-${group.name}`" :style="{ flexGrow: perMille(group) }" />
        </template>
      </div>
      <div class="side-by-side">
        <RouterLink
          v-for="group in groups"
          :key="group.name"
          class="group"
          :class="{ none: !group.count }"
          :to="{ query: { tab: 'payments', state: group.name }, hash: '#records' }"
        >
          <span class="key" :class="`fill-${group.name}`" />
          <StateLabel class="small" :codes="MONEY_GROUPS" :value="group.name" />
          <strong>{{ formatAmount(group.amount) }}</strong>
          <span class="muted small">{{ t('countOfPayments', { count: group.count }) }}</span>
        </RouterLink>
      </div>
      <BatchMap :batches="payments.batches" />
    </div>
  </PagePanel>
</template>

<style scoped>
.bar {
  display: flex;
  gap: 2px;
  height: 16px;
  overflow: hidden;
  border-radius: 3px;
}
.bar > span {
  min-width: 4px;
}
.group {
  display: flex;
  flex-direction: column;
  align-items: flex-end;
  color: inherit;
  text-decoration: none;
}
.group:hover strong {
  text-decoration: underline;
}
.group strong {
  font-size: 14px;
}
.key {
  align-self: stretch;
  height: 3px;
  margin-bottom: 5px;
}
.none {
  color: var(--faint);
  filter: grayscale(1);
}
.none .key {
  background: var(--hairline);
}
.none strong {
  font-weight: 400;
}
</style>

<script setup lang="ts">
import { session } from '@/composables/session'
import { formatAmount, formatCount } from '@/format'
import { t, type Word } from '@/words'

const { counted = 'paymentCount' } = defineProps<{ count: number; amount: string; counted?: Word }>()
</script>

<template>
  <dl role="status">
    <div>
      <dt>{{ t(counted) }}</dt>
      <dd>{{ formatCount(count) }}</dd>
    </div>
    <div>
      <dt>{{ t('amount') }} ({{ session?.currency }})</dt>
      <dd>{{ formatAmount(amount) }}</dd>
    </div>
  </dl>
</template>

<style scoped>
dl {
  display: flex;
  justify-content: space-between;
  margin: 0;
  padding: 10px 16px;
  border: 1px solid var(--hairline);
  border-radius: var(--radius);
  background: var(--wash);
}
dl > :last-child {
  text-align: right;
}
dt {
  color: var(--muted);
  font-size: 12px;
}
dd {
  margin: 0;
  font-size: 20px;
  font-weight: 600;
}
</style>

<script setup lang="ts">
/** One problem, with its figures and its next action beside it. `hidden` keeps an open dialog; `v-if` would not. */
import type { Tone } from '@/codes'
import { formatAmount } from '@/format'
import { t } from '@/words'
import { ToneIcon } from '@/components'

defineProps<{ tone: Tone; title: string; advice?: string; count?: number; amount?: string }>()
</script>

<template>
  <li>
    <ToneIcon :tone />
    <div>
      <strong>{{ title }}</strong>
      <p class="muted small">{{ advice }}</p>
    </div>
    <span class="figure muted">{{ count === undefined ? '' : t('countOfPayments', { count }) }}</span>
    <strong class="figure">{{ amount && formatAmount(amount) }}</strong>
    <div class="buttons"><slot /></div>
  </li>
</template>

<style scoped>
li {
  display: grid;
  grid-column: 1 / -1;
  grid-template-columns: subgrid;
  align-items: center;
  padding: 8px 16px;
}
li[hidden] {
  display: none;
}
li:not([hidden]) ~ li {
  border-top: 1px solid var(--hairline);
}
.figure {
  padding-left: 12px;
  text-align: right;
}
.buttons {
  justify-content: flex-end;
  padding-left: 16px;
}
.buttons :deep(.el-button) {
  min-width: 128px;
}
</style>

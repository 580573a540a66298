<script setup lang="ts">
import { computed } from 'vue'
import type { Problem } from '@/api/problem'
import { fieldName } from '@/codes/fields'
import { t } from '@/words'
import NoticeBox from './NoticeBox.vue'

const { problem, writing } = defineProps<{ problem: Problem; writing?: boolean }>()

const fieldErrors = computed(() => problem.errors.filter((error) => error.field))
const title = computed(() => {
  if (problem.status === 0) return t('connectionLost')
  if (problem.status === 401) return t('loginExpired')
  if (problem.code === 'idempotency_key_reused') return t('alreadyDone')
  if (fieldErrors.value.length) return t('checkTheseFields')
  return problem.detail || t('serverFailed', { status: problem.status })
})
const advice = computed(() => {
  if (problem.outcomeUnknown) return t(writing ? 'sendAgainSafely' : 'reconnecting')
  if (!writing || problem.code === 'idempotency_key_reused') return ''
  return problem.status === 409 ? t('conflictAdvice') : problem.status === 401 ? t('inputKept') : ''
})
// The title already has the first.
const rowErrors = computed(() => problem.errors.filter((error) => error.row))
</script>

<template>
  <NoticeBox tone="bad" role="alert">
    <strong>{{ title }}</strong>
    <p v-if="advice">{{ advice }}</p>
    <p v-for="(error, index) in fieldErrors" :key="index">{{ fieldName(error.field!) }}: {{ error.message }}</p>
    <ul v-if="rowErrors.length > 1" class="rows">
      <li v-for="(error, index) in rowErrors" :key="index">
        {{ t('rowNumber', { row: String(error.row) }) }} {{ error.column }}: {{ error.message }}
      </li>
    </ul>
    <template v-if="$slots.default" #action><slot /></template>
  </NoticeBox>
</template>

<style scoped>
.rows {
  max-height: 160px;
  margin: 4px 0 0;
  padding-left: 16px;
  overflow: auto;
}
</style>

<script setup lang="ts">
import { ref } from 'vue'
import type { Writer } from '@/api/client'
import type { Schemas } from '@/api/types'
import { CYCLES } from '@/codes/settings'
import { ActionButton, CodeSelect, FormField } from '@/components'
import { follow } from '@/composables/following'
import { t } from '@/words'

const { partner } = defineProps<{ partner: Schemas['Partner'] }>()

const PLAIN_CYCLES = Object.fromEntries(Object.entries(CYCLES).filter(([name]) => name !== 'COMPOSITE'))
const hasPayMonths = (cycle: string) => ['QUARTERLY', 'HALF_YEARLY', 'YEARLY'].includes(cycle)

const stored = () => ({
  cycle: partner.paymentCycle,
  months: [...partner.payMonths],
  rows: partner.compositeCycles.map((row) => ({ ...row })),
})
const form = ref(stored())

function change(api: Writer) {
  const { cycle, months, rows } = form.value
  const body = {
    paymentCycle: cycle,
    payMonths: hasPayMonths(cycle) ? months : [],
    compositeCycles: cycle === 'COMPOSITE' ? rows : [],
  }
  return api.put('/partners/{id}/cycle', { id: partner.id }, body)
}
</script>

<template>
  <ActionButton
    label="paymentCycle"
    explain="cycleExplained"
    needs="ADMIN"
    look="link"
    reason="none"
    :width="form.cycle === 'COMPOSITE' ? 820 : 520"
    :submit="change"
    @open="form = stored()"
    @done="follow($event.refresh ? [$event.refresh.task] : [])"
  >
    <FormField label="paymentCycle"><CodeSelect v-model="form.cycle" :codes="CYCLES" /></FormField>
    <FormField v-if="hasPayMonths(form.cycle)" label="payMonths" hint="payMonthsHint" optional>
      <el-select v-model="form.months" multiple>
        <el-option v-for="month in 12" :key="month" :value="month" />
      </el-select>
    </FormField>
    <template v-if="form.cycle === 'COMPOSITE'">
      <div v-for="(row, index) in form.rows" :key="index" class="entry">
        <el-input v-model.trim="row.filingMode" :placeholder="t('filingMode')" :aria-label="t('filingMode')" required />
        <el-input v-model.trim="row.shareRule" :placeholder="t('shareRule')" :aria-label="t('shareRule')" required />
        <CodeSelect
          v-model="row.cycle"
          :codes="PLAIN_CYCLES"
          :aria-label="t('paymentCycle')"
          @change="row.payMonths = []"
        />
        <el-select
          v-model="row.payMonths"
          multiple
          :placeholder="t('payMonths')"
          :aria-label="t('payMonths')"
          :disabled="!hasPayMonths(row.cycle)"
        >
          <el-option v-for="month in 12" :key="month" :value="month" />
        </el-select>
        <el-button link type="primary" @click="form.rows.splice(index, 1)">{{ t('remove') }}</el-button>
      </div>
      <el-button @click="form.rows.push({ filingMode: '', shareRule: '', cycle: 'MONTHLY_PREVIOUS' })">
        {{ t('add') }}
      </el-button>
    </template>
  </ActionButton>
</template>

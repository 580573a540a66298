<script setup lang="ts">
import { computed, reactive } from 'vue'
import type { Writer } from '@/api/client'
import type { Schemas } from '@/api/types'
import { nameOf } from '@/codes'
import { LEFT_OUT_REASONS, UNQUALIFIED_REASONS } from '@/codes/orders'
import { NoticeBox, PreviewedAction } from '@/components'
import { t } from '@/words'
import type { Line, Order } from './order'

/** With no lines given, it takes all that can be re-issued. */
const { order, lines = [] } = defineProps<{ order: Order; lines?: Line[] }>()

const corrected = reactive(new Map<number, Schemas['CorrectedPayeeRequest']>())
const lineNos = computed(() => (lines.length ? lines.map((line) => line.lineNo) : undefined))

function toggleCorrection({ lineNo, payeeName, payeeBank }: Line) {
  if (!corrected.delete(lineNo)) corrected.set(lineNo, { lineNo, payeeName, payeeBank, payeeCard: '' })
}

function reissue(api: Writer, reason: string, { count, amount }: Schemas['ReissuePreview']) {
  const payees = lines.flatMap((line) => corrected.get(line.lineNo) ?? [])
  const body = { lineNos: lineNos.value, payees, reason, expectedCount: count, expectedAmount: amount }
  return api.post('/payment-orders/{id}/reissue', { id: order.id }, body)
}
</script>

<template>
  <PreviewedAction
    v-slot="{ previewed }"
    :label="lines.length ? 'reissueChosen' : 'reissue'"
    :explain="order.kind === 'BILLS' ? 'reissueBillsExplained' : 'reissuePayoutExplained'"
    needs="ORDER"
    counted="payableCount"
    :width="640"
    :preview="(api) => api.post('/payment-orders/{id}/reissue-preview', { id: order.id }, { lineNos })"
    :submit="reissue"
    @done="$router.push(`/orders/${$event.id}`)"
  >
    <NoticeBox v-for="(count, why) in { ...previewed?.unqualified, ...previewed?.leftOut }" :key="why" tone="warning">
      {{ t('notReissued', { count, why: nameOf({ ...LEFT_OUT_REASONS, ...UNQUALIFIED_REASONS }, String(why)) }) }}
    </NoticeBox>
    <div v-for="line in order.kind === 'PAYOUT' ? lines : []" :key="line.id">
      <el-checkbox :model-value="corrected.has(line.lineNo)" @change="toggleCorrection(line)">
        {{ t('correctPayee', { name: line.payeeName, card: line.payeeCard }) }}
      </el-checkbox>
      <div v-if="corrected.has(line.lineNo)" class="side-by-side">
        <el-input
          v-for="field in ['payeeName', 'payeeCard', 'payeeBank'] as const"
          :key="field"
          v-model.trim="corrected.get(line.lineNo)![field]"
          :placeholder="t(field)"
          :aria-label="t(field)"
        />
      </div>
    </div>
  </PreviewedAction>
</template>

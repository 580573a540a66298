<script setup lang="ts">
import { computed, ref } from 'vue'
import type { Writer } from '@/api/client'
import type { Schemas } from '@/api/types'
import { codeOf } from '@/codes'
import { RESOLUTIONS } from '@/codes/reconciliation'
import { CodeSelect, FormField, NoticeBox, PreviewedAction } from '@/components'
import { t } from '@/words'

const { breaks, wholeBatch } = defineProps<{
  breaks: Schemas['Break'][]
  /** Take every open break of the first one's batch and kind. */
  wholeBatch?: boolean
}>()

const resolution = ref<Schemas['BreakResolutionRequest']['resolution']>()
const choice = computed(() =>
  wholeBatch ? { batchNo: breaks[0]?.batchNo, kind: breaks[0]?.kind } : { breakIds: breaks.map(({ id }) => id) },
)
const fitting = computed(() => {
  const common = (breaks[0]?.choices ?? []).filter((name) => breaks.every(({ choices }) => choices.includes(name)))
  return Object.fromEntries(common.map((name) => [name, codeOf(RESOLUTIONS, name)]))
})

const takesTwo = (previewed?: Schemas['BreakPreview']) =>
  resolution.value === 'EXPLAINED' && previewed?.explainingTakesTwo

function submit(api: Writer, reason: string, previewed: Schemas['BreakPreview']): Promise<unknown> {
  const asked = { ...choice.value, reason, expectedCount: previewed.count }
  return takesTwo(previewed)
    ? api.post('/explanations', {}, asked)
    : api.post('/breaks/resolve', {}, { ...asked, resolution: resolution.value! })
}
</script>

<template>
  <PreviewedAction
    v-slot="{ previewed }"
    :label="wholeBatch ? 'resolveAlike' : 'resolveBreak'"
    explain="resolveExplained"
    :ready="Boolean(resolution)"
    :preview="(api) => api.post('/breaks/preview', {}, choice)"
    :submit
    @done="resolution = undefined"
  >
    <FormField label="resolution"><CodeSelect v-model="resolution" :codes="fitting" /></FormField>
    <NoticeBox v-if="takesTwo(previewed)" tone="warning">{{ t('explainingTakesTwo') }}</NoticeBox>
  </PreviewedAction>
</template>

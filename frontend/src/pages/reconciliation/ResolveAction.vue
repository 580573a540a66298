<script setup lang="ts">
import { computed, ref } from 'vue'
import type { Schemas } from '@/api/types'
import { codeOf } from '@/codes'
import { RESOLUTIONS } from '@/codes/reconciliation'
import { CodeSelect, FormField, PreviewedAction } from '@/components'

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
</script>

<template>
  <PreviewedAction
    :label="wholeBatch ? 'resolveAlike' : 'resolveBreak'"
    explain="resolveExplained"
    :ready="Boolean(resolution)"
    :preview="(api) => api.post('/breaks/preview', {}, choice)"
    :submit="
      (api, reason, { count }) =>
        api.post('/breaks/resolve', {}, { ...choice, resolution: resolution!, reason, expectedCount: count })
    "
    @done="resolution = undefined"
  >
    <FormField label="resolution"><CodeSelect v-model="resolution" :codes="fitting" /></FormField>
  </PreviewedAction>
</template>

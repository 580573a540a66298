<script setup lang="ts">
import { ref } from 'vue'
import type { Schemas } from '@/api/types'
import { SETTLED_AS } from '@/codes/reconciliation'
import { CodeSelect, FormField, PreviewedAction } from '@/components'
import RefusedPayments from './RefusedPayments.vue'

defineProps<{ choice: { serials: string[] } | { batchNo: string } }>()
// No outcome is chosen for the person: it must come from the bank's evidence.
const outcome = ref<Schemas['Settlement']['outcome']>()
</script>

<template>
  <PreviewedAction
    v-slot="{ previewed, recount }"
    label="settleByHand"
    explain="settleExplained"
    look="small"
    :ready="Boolean(outcome)"
    :preview="(api) => api.post('/settlements/preview', {}, { ...choice, outcome: outcome ?? 'FAILED' })"
    :submit="
      (api, reason, { amount }) =>
        api.post('/settlements', {}, { ...choice, outcome: outcome!, reason, expectedAmount: amount })
    "
    @done="outcome = undefined"
  >
    <FormField label="evidenceShows"><CodeSelect v-model="outcome" :codes="SETTLED_AS" @change="recount" /></FormField>
    <RefusedPayments :preview="previewed" />
  </PreviewedAction>
</template>

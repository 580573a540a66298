<script setup lang="ts">
import { PreviewedAction } from '@/components'
import RefusedPayments from './RefusedPayments.vue'

defineProps<{ serials: string[] }>()
</script>

<template>
  <PreviewedAction
    v-slot="{ previewed }"
    label="askReversal"
    explain="reverseExplained"
    look="small"
    danger
    :preview="(api) => api.post('/reversals/preview', {}, { serials })"
    :submit="(api, reason, { amount }) => api.post('/reversals', {}, { serials, reason, expectedAmount: amount })"
  >
    <RefusedPayments :preview="previewed" />
  </PreviewedAction>
</template>

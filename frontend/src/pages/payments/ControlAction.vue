<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { PreviewedAction } from '@/components'
import type { Word } from '@/words'

type Request = Schemas['PaymentActionRequestRequest']

defineProps<{ action: Request['action']; choice: Omit<Request, 'action'>; label?: Word }>()
</script>

<template>
  <PreviewedAction
    :label="label ?? `${action}Payments`"
    :about="choice.batchNos?.length === 1 ? choice.batchNos[0] : undefined"
    :explain="`${action}Explained`"
    :danger="action === 'cancel'"
    look="small"
    :preview="(api) => api.post('/payment-actions', {}, { action, ...choice })"
    :submit="(api, reason, { id }) => api.post('/payment-actions/{id}/confirm', { id }, { reason })"
  />
</template>

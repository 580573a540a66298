<script setup lang="ts">
import { ref } from 'vue'
import type { Schemas } from '@/api/types'
import { ActionButton, FormField } from '@/components'
import { withoutSeparators } from '@/format'
import { t } from '@/words'

const { partner } = defineProps<{ partner: Schemas['Partner'] }>()

const stored = () => ({
  partnerName: partner.partnerName,
  splitAmount: partner.splitAmount ?? '',
  payWithoutPlatformBill: partner.payWithoutPlatformBill,
})
const form = ref(stored())
</script>

<template>
  <ActionButton
    label="edit"
    needs="ADMIN"
    look="link"
    reason="none"
    :submit="
      (api) =>
        api.patch(
          '/partners/{id}',
          { id: partner.id },
          { ...form, splitAmount: withoutSeparators(form.splitAmount) || null },
        )
    "
    @open="form = stored()"
  >
    <FormField label="name"><el-input v-model="form.partnerName" required /></FormField>
    <FormField label="splitAmount" hint="splitHint" optional>
      <el-input v-model.trim="form.splitAmount" inputmode="decimal" />
    </FormField>
    <el-checkbox v-model="form.payWithoutPlatformBill">{{ t('payWithoutPlatformBill') }}</el-checkbox>
  </ActionButton>
</template>

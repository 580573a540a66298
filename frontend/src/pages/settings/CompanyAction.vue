<script setup lang="ts">
/** Adds a company, or changes the one given. */
import { ref } from 'vue'
import type { Writer } from '@/api/client'
import type { Schemas } from '@/api/types'
import { ActionButton, FormField } from '@/components'
import { t } from '@/words'

const { company } = defineProps<{ company?: Schemas['Company'] }>()

function stored() {
  const { companyName = '', payAccountName = '', payOpenBank = '', assetManager } = company ?? {}
  return {
    companyNo: '',
    companyName,
    payAccountNumber: '',
    payAccountName,
    payOpenBank,
    assetManager: assetManager ?? '',
  }
}
const form = ref(stored())

function save(api: Writer) {
  const { companyNo, ...fields } = { ...form.value, payAccountNumber: form.value.payAccountNumber.replace(/\s/g, '') }
  if (!company) return api.post('/companies', {}, { companyNo, ...fields })
  return api.patch(
    '/companies/{id}',
    { id: company.id },
    { ...fields, payAccountNumber: fields.payAccountNumber || undefined },
  )
}
</script>

<template>
  <ActionButton
    :label="company ? 'edit' : 'addCompany'"
    needs="ADMIN"
    :look="company ? 'link' : 'small'"
    reason="none"
    :submit="save"
    @open="company && (form = stored())"
    @done="form = stored()"
  >
    <FormField v-if="!company" label="number"><el-input v-model.trim="form.companyNo" required /></FormField>
    <FormField label="name"><el-input v-model="form.companyName" required /></FormField>
    <FormField label="payAccountNumber">
      <el-input v-model.trim="form.payAccountNumber" :required="!company" :placeholder="company && t('keptIfBlank')" />
    </FormField>
    <FormField label="payAccountName"><el-input v-model="form.payAccountName" required /></FormField>
    <FormField label="payOpenBank"><el-input v-model="form.payOpenBank" required /></FormField>
    <FormField label="assetManager" optional><el-input v-model="form.assetManager" /></FormField>
  </ActionButton>
</template>

<script setup lang="ts">
import { ref, shallowRef } from 'vue'
import type { Writer } from '@/api/client'
import { ActionButton, FileInput, FormField } from '@/components'
import { caller } from '@/composables/session'
import { follow } from '@/composables/following'
import { toStatement } from '@/links'

defineProps<{ look?: 'small' }>()

const file = shallowRef<File>()
const account = ref('')
const days = ref<[string, string] | null>(null)

function upload(api: Writer) {
  const covers = { accountNumber: account.value || undefined, periodFrom: days.value?.[0], periodTo: days.value?.[1] }
  return api.post('/statements/upload', {}, { file: file.value!, ...covers })
}

const fetchStatements = (api: Writer) =>
  api.post('/statements/fetch', {}, { since: days.value?.[0], until: days.value?.[1] })
</script>

<template>
  <ActionButton
    label="uploadStatement"
    explain="uploadStatementExplained"
    needs="PAY"
    reason="none"
    :look
    :offered="caller?.allPartners"
    :ready="Boolean(file)"
    :submit="upload"
    @done="$router.push(toStatement($event.id)!)"
  >
    <FileInput v-model="file" accept=".csv,.txt,.xlsx,.xls,.xml" />
    <FormField label="payAccountNumber" hint="statementAccountHint" optional>
      <el-input v-model.trim="account" />
    </FormField>
    <FormField label="period" hint="statementPeriodHint" optional>
      <el-date-picker v-model="days" type="daterange" value-format="YYYY-MM-DD" />
    </FormField>
  </ActionButton>
  <ActionButton
    label="fetchStatements"
    explain="fetchExplained"
    needs="PAY"
    reason="none"
    :look
    :offered="caller?.allPartners"
    :submit="fetchStatements"
    @done="follow($event.tasks)"
  >
    <FormField label="period" hint="fetchPeriodHint" optional>
      <el-date-picker v-model="days" type="daterange" value-format="YYYY-MM-DD" />
    </FormField>
  </ActionButton>
</template>

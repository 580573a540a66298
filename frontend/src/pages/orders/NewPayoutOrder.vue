<script setup lang="ts">
import { reactive, shallowRef } from 'vue'
import { addressOf, type Writer } from '@/api/client'
import { ActionButton, CompanySelect, DownloadLink, FileInput, FormField, MonthInput, TimeInput } from '@/components'
import { caller } from '@/composables/session'
import { thisMonth, withoutSeparators } from '@/format'
import { t } from '@/words'

const file = shallowRef<File>()
const form = reactive({ fileNo: '', payPeriod: thisMonth(), companyNo: '', skipBadRows: false })
const optional = reactive({ count: '', total: '', payNotBefore: null as string | null })

function makeOrder(api: Writer) {
  const declared = {
    declaredCount: optional.count ? Number(optional.count) : undefined,
    declaredTotal: withoutSeparators(optional.total) || undefined,
  }
  const body = { ...form, ...declared, payNotBefore: optional.payNotBefore ?? undefined, file: file.value! }
  return api.post('/payment-orders/payout-files', {}, body)
}
</script>

<template>
  <ActionButton
    label="newPayoutOrder"
    explain="newPayoutOrderExplained"
    needs="ORDER"
    reason="none"
    :offered="caller?.allPartners"
    :ready="Boolean(file && form.fileNo && form.payPeriod && form.companyNo)"
    :submit="makeOrder"
    @done="$router.push(`/orders/${$event.id}`)"
  >
    <FileInput v-model="file" />
    <DownloadLink label="downloadTemplate" look="link" :href="addressOf('/templates/{kind}', { kind: 'payout' })" />
    <div class="side-by-side">
      <FormField label="fileNo"><el-input v-model.trim="form.fileNo" maxlength="100" /></FormField>
      <FormField label="payPeriod"><MonthInput v-model="form.payPeriod" /></FormField>
    </div>
    <FormField label="payingCompany"><CompanySelect v-model="form.companyNo" /></FormField>
    <div class="side-by-side">
      <FormField label="declaredCount" optional><el-input v-model.trim="optional.count" pattern="[0-9]+" /></FormField>
      <FormField label="declaredTotal" optional>
        <el-input v-model.trim="optional.total" inputmode="decimal" />
      </FormField>
    </div>
    <FormField label="payNotBefore" optional><TimeInput v-model="optional.payNotBefore" /></FormField>
    <el-checkbox v-model="form.skipBadRows">{{ t('skipBadRows') }}</el-checkbox>
  </ActionButton>
</template>

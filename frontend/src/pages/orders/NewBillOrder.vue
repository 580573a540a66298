<script setup lang="ts">
import { reactive, ref } from 'vue'
import type { Writer } from '@/api/client'
import type { Schemas } from '@/api/types'
import { PAYMENT_TYPES } from '@/codes/orders'
import { ActionButton, CodeSelect, CompanySelect, FormField, MonthInput, PartnerSelect, TimeInput } from '@/components'
import { splitList, thisMonth } from '@/format'
import { t } from '@/words'

const partnerId = ref<string>()
const stations = ref('')
const companyNos = ref<string[]>([])
const terms = reactive<Omit<Schemas['BillOrderRequest'], 'partnerId'>>({
  settlementMonth: thisMonth(),
  paymentType: 'SIKU_PAYMENT',
})

function makeOrder(api: Writer) {
  const narrowed = {
    stationNos: splitList(stations.value),
    companyNos: companyNos.value.length ? companyNos.value : undefined,
  }
  return api.post('/payment-orders', {}, { ...terms, ...narrowed, partnerId: Number(partnerId.value) })
}
</script>

<template>
  <ActionButton
    label="newBillOrder"
    explain="newBillOrderExplained"
    needs="ORDER"
    look="primary"
    reason="none"
    :ready="Boolean(partnerId && terms.settlementMonth)"
    :submit="makeOrder"
    @done="$router.push(`/orders/${$event.id}`)"
  >
    <FormField label="partner"><PartnerSelect v-model="partnerId" /></FormField>
    <div class="side-by-side">
      <FormField label="settlementMonth"><MonthInput v-model="terms.settlementMonth" /></FormField>
      <FormField label="paymentType"><CodeSelect v-model="terms.paymentType" :codes="PAYMENT_TYPES" /></FormField>
    </div>
    <details>
      <summary>{{ t('narrowOrDelay') }}</summary>
      <div class="stack">
        <div class="side-by-side">
          <FormField label="fromMonth"><MonthInput v-model="terms.fromMonth" /></FormField>
          <FormField label="toMonth"><MonthInput v-model="terms.toMonth" /></FormField>
        </div>
        <FormField label="company"><CompanySelect v-model="companyNos" multiple /></FormField>
        <FormField label="stationNo" hint="onePerLine"><el-input v-model="stations" type="textarea" /></FormField>
        <FormField label="payNotBefore"><TimeInput v-model="terms.payNotBefore" /></FormField>
      </div>
    </details>
  </ActionButton>
</template>

<script setup lang="ts">
import { computed, reactive, ref } from 'vue'
import { addressOf } from '@/api/client'
import { codeOf } from '@/codes'
import { EXPORT_KINDS, FILE_FORMATS } from '@/codes/files'
import { CardSwitch, CodeSelect, DownloadLink, FormField, MonthInput, PartnerSelect, WhenLoaded } from '@/components'
import { usePartners } from '@/composables/parties'
import { useRead } from '@/composables/useRead'
import { t } from '@/words'

const isOpen = ref(false)
const exports = useRead('/exports', () => ({}), { enabled: () => isOpen.value, restMs: Infinity })
const partners = usePartners()
const asked = reactive({ kind: 'statuses', format: 'xlsx' as 'xlsx' | 'csv', showCards: false })
const narrowed = reactive<{ partnerId?: string; month?: string; orderNo?: string }>({})

const takes = (filter: string) =>
  exports.data?.find(({ kind }) => kind === asked.kind)?.filters.includes(filter) || undefined
const address = computed(() =>
  addressOf('/exports/{kind}', {
    ...asked,
    partnerNo: takes('partner') && partners.value.find(({ id }) => String(id) === narrowed.partnerId)?.partnerNo,
    month: takes('month') && narrowed.month,
    orderNo: takes('order') && narrowed.orderNo,
  }),
)
</script>

<template>
  <el-button @click="isOpen = true">{{ t('export') }}</el-button>
  <el-dialog v-model="isOpen" :title="t('export')" width="520" top="8vh" append-to-body>
    <WhenLoaded v-slot="{ data }" :reading="exports">
      <el-form class="stack" label-position="top" @submit.prevent>
        <div class="side-by-side">
          <FormField label="kind">
            <CodeSelect
              v-model="asked.kind"
              :codes="Object.fromEntries(data.map(({ kind }) => [kind, codeOf(EXPORT_KINDS, kind)]))"
            />
          </FormField>
          <FormField label="fileFormat"><CodeSelect v-model="asked.format" :codes="FILE_FORMATS" /></FormField>
        </div>
        <FormField v-if="takes('partner')" label="partner" optional>
          <PartnerSelect v-model="narrowed.partnerId" clearable />
        </FormField>
        <FormField v-if="takes('month')" label="month" optional><MonthInput v-model="narrowed.month" /></FormField>
        <FormField v-if="takes('order')" label="orderNo" optional>
          <el-input v-model.trim="narrowed.orderNo" />
        </FormField>
        <CardSwitch v-model="asked.showCards" />
        <DownloadLink label="download" type="primary" :href="address" />
      </el-form>
    </WhenLoaded>
  </el-dialog>
</template>

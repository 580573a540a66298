<script setup lang="ts">
import { PagePanel, WhenLoaded } from '@/components'
import { SELDOM_MS } from '@/composables/polling'
import { useRead } from '@/composables/useRead'
import { formatAmount } from '@/format'
import StatementActions from '@/pages/reconciliation/StatementActions.vue'
import { t } from '@/words'
import ResultCard from './ResultCard.vue'

const { orderId } = defineProps<{ orderId: number }>()
const checks = useRead('/payment-orders/{id}/checks', () => ({ id: orderId }), { restMs: SELDOM_MS })

const verdict = (holds: boolean) => ({ tone: holds ? 'good' : 'bad', result: t(holds ? 'agrees' : 'differs') }) as const
const figures = (count: number, amount: string) => ({ count, amount: formatAmount(amount) })
</script>

<template>
  <PagePanel :title="t('threeChecks')">
    <template #actions><StatementActions v-if="checks.data && !checks.data.bank.holds" look="small" /></template>
    <WhenLoaded v-slot="{ data: { counts, total, bank } }" :reading="checks">
      <div class="thirds">
        <ResultCard :title="t('countCheck')" v-bind="verdict(counts.holds)">
          <p>{{ t('countCheckFigures', { batches: counts.batches, details: counts.details }) }}</p>
          <p class="serial">{{ counts.wrongBatches.join(' ') }}</p>
        </ResultCard>
        <ResultCard :title="t('sumCheck')" v-bind="verdict(total.holds)">
          {{
            t('sumCheckFigures', { total: formatAmount(total.orderAmount), difference: formatAmount(total.difference) })
          }}
        </ResultCard>
        <ResultCard
          :title="t('bankCheck')"
          v-bind="
            bank.holds || bank.openBreaks ? verdict(bank.holds) : { tone: 'waiting', result: t('awaitsStatement') }
          "
        >
          <p>{{ t('paidHere', figures(bank.paidCount, bank.paidAmount)) }}</p>
          <p>{{ t('paidAtBank', figures(bank.bankPaidCount, bank.bankPaidAmount)) }}</p>
          <p v-if="bank.reversedCount || bank.bankReversedCount">
            {{
              t('reversedBothSides', {
                here: formatAmount(bank.reversedAmount),
                bank: formatAmount(bank.bankReversedAmount),
              })
            }}
          </p>
          <RouterLink v-if="bank.openBreaks" :to="`/reconciliation/breaks?orderId=${orderId}`">
            {{ t('openBreaks', { count: bank.openBreaks }) }}
          </RouterLink>
        </ResultCard>
      </div>
    </WhenLoaded>
  </PagePanel>
</template>

<script setup lang="ts">
import { computed, reactive, shallowRef } from 'vue'
import type { Schemas } from '@/api/types'
import { ActionButton, type Column, FactList, FormField, NoticeBox, PagePanel, WhenLoaded } from '@/components'
import { follow } from '@/composables/following'
import { pollWhile, SELDOM_MS } from '@/composables/polling'
import { caller } from '@/composables/session'
import { useRead } from '@/composables/useRead'
import StatementActions from '@/pages/reconciliation/StatementActions.vue'
import { t } from '@/words'

const state = useRead('/restore-hold/state', () => ({}))
pollWhile(() => true, SELDOM_MS)

const hold = computed(() => state.data?.hold)
const mayPropose = computed(() => Boolean(hold.value && !hold.value.confirmedBy && !state.data?.obstacles.length))
const nextStep = computed(() => {
  if (hold.value?.confirmedBy) return 'releaseUnderWay'
  return hold.value?.proposedBy ? 'releaseAwaitsSecond' : 'readyToPropose'
})
// The second person vouches for the proposal as it was when the dialog opened, whatever a poll brings meanwhile.
const seen = shallowRef<Schemas['Hold']>()
const release = reactive({ neverUploaded: [] as string[], keepPaused: false })

const proposal: Column<Schemas['Hold']>[] = [
  { field: 'proposedBy', as: 'actor' },
  { field: 'keepPaused', as: 'yesNo' },
  { value: ({ neverUploaded }) => neverUploaded.join(', '), label: 'neverUploaded', as: 'prose' },
  { field: 'reason', label: 'proposedBecause', as: 'prose' },
]
const facts: Column<Schemas['Hold']>[] = [
  { field: 'since', label: 'restoredAt', as: 'time' },
  { field: 'checkedAt', label: 'banksAskedAt', as: 'time' },
]
const secondPerson: Column<Schemas['Hold']> = { field: 'confirmedBy', label: 'decidedBy', as: 'actor' }
</script>

<template>
  <PagePanel :title="t('restoreHold')">
    <template #actions>
      <StatementActions v-if="hold" look="small" />
      <ActionButton
        label="askBanksAgain"
        explain="askBanksExplained"
        needs="PAY"
        look="small"
        reason="none"
        :offered="Boolean(hold)"
        :submit="(api) => api.post('/restore-hold/check', {})"
        @done="follow($event.tasks)"
      />
      <ActionButton
        label="proposeRelease"
        explain="releaseHoldExplained"
        needs="PAY"
        look="small"
        :offered="mayPropose"
        :submit="(api, reason) => api.post('/restore-hold/propose', {}, { ...release, reason })"
      >
        <FormField v-if="state.data?.batchesSentByHand.length" label="neverUploaded" hint="neverUploadedHint">
          <el-select v-model="release.neverUploaded" multiple>
            <el-option v-for="batchNo in state.data.batchesSentByHand" :key="batchNo" :value="batchNo" />
          </el-select>
        </FormField>
        <el-checkbox v-model="release.keepPaused">{{ t('keepPaused') }}</el-checkbox>
      </ActionButton>
      <ActionButton
        label="secondPersonConfirm"
        explain="confirmReleaseExplained"
        needs="PAY"
        look="small"
        :offered="mayPropose && Boolean(hold?.proposedBy) && hold?.proposedBy !== caller?.name"
        :submit="(api, reason) => api.post('/restore-hold/confirm', {}, { reason, neverUploaded: seen!.neverUploaded })"
        @open="seen = hold!"
        @done="follow([$event])"
      >
        <FactList v-if="seen" :row="seen" :facts="proposal" :across="2" />
      </ActionButton>
    </template>
    <WhenLoaded v-slot="{ data }" :reading="state">
      <div class="padded stack">
        <FactList
          v-if="data.hold"
          :row="data.hold"
          :facts="data.hold.proposedBy ? [...facts, ...proposal, secondPerson] : facts"
        />
        <p v-else class="muted">{{ t('othersHold') }}</p>
        <NoticeBox v-for="obstacle in data.obstacles" :key="obstacle" tone="warning">{{ obstacle }}</NoticeBox>
        <NoticeBox v-if="data.hold && !data.obstacles.length" tone="waiting">{{ t(nextStep) }}</NoticeBox>
      </div>
    </WhenLoaded>
  </PagePanel>
</template>

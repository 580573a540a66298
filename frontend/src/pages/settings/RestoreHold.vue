<script setup lang="ts">
import { reactive } from 'vue'
import type { Schemas } from '@/api/types'
import { ActionButton, type Column, FactList, FormField, NoticeBox, PagePanel, WhenLoaded } from '@/components'
import { follow } from '@/composables/following'
import { caller } from '@/composables/session'
import { useRead } from '@/composables/useRead'
import { t } from '@/words'

const state = useRead('/restore-hold/state', () => ({}))
const release = reactive({ neverUploaded: [] as string[], keepPaused: false })

const facts: Column<Schemas['Hold']>[] = [
  { field: 'since', label: 'restoredAt', as: 'time' },
  { field: 'checkedAt', label: 'banksAskedAt', as: 'time' },
  { field: 'proposedBy', as: 'actor' },
  { field: 'confirmedBy', label: 'decidedBy', as: 'actor' },
  { value: (hold) => hold.neverUploaded.join(', '), label: 'neverUploaded' },
  { field: 'keepPaused', as: 'yesNo' },
  { field: 'reason', as: 'prose' },
]
</script>

<template>
  <PagePanel :title="t('restoreHold')">
    <template #actions>
      <ActionButton
        label="askBanksAgain"
        explain="askBanksExplained"
        needs="PAY"
        look="small"
        reason="none"
        :submit="(api) => api.post('/restore-hold/check', {})"
        @done="follow($event.tasks)"
      />
      <ActionButton
        label="proposeRelease"
        explain="releaseHoldExplained"
        needs="PAY"
        look="small"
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
        explain="releaseHoldExplained"
        needs="PAY"
        look="small"
        :offered="Boolean(state.data?.hold?.proposedBy) && state.data?.hold?.proposedBy !== caller?.name"
        :submit="
          (api, reason) =>
            api.post('/restore-hold/confirm', {}, { reason, neverUploaded: state.data?.hold?.neverUploaded })
        "
        @done="follow([$event])"
      />
    </template>
    <WhenLoaded v-slot="{ data }" :reading="state">
      <div class="padded stack">
        <FactList v-if="data.hold" :row="data.hold" :facts />
        <p v-else class="muted">{{ t('othersHold') }}</p>
        <NoticeBox v-for="obstacle in data.obstacles" :key="obstacle" tone="warning">{{ obstacle }}</NoticeBox>
      </div>
    </WhenLoaded>
  </PagePanel>
</template>

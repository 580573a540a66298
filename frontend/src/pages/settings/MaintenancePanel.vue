<script setup lang="ts">
import { ActionButton, PagePanel } from '@/components'
import { follow } from '@/composables/following'
import { caller } from '@/composables/session'
import { t } from '@/words'
import RestoreHold from './RestoreHold.vue'
</script>

<template>
  <RestoreHold v-if="caller?.restoreHold && caller.allPartners" />
  <PagePanel :title="t('maintenanceSwitch')" :hint="t(caller?.maintenance ? 'switchedOn' : 'switchedOff')">
    <template #actions>
      <ActionButton
        v-for="on in [true, false]"
        :key="String(on)"
        :label="on ? 'startMaintenance' : 'endMaintenance'"
        explain="maintenanceExplained"
        needs="ADMIN"
        look="small"
        :offered="caller?.allPartners && caller.maintenance !== on"
        :submit="(api, reason) => api.post('/maintenance', {}, { on, reason })"
      />
    </template>
    <p class="padded muted">{{ t('maintenanceExplained') }}</p>
  </PagePanel>
  <PagePanel :title="t('selfCheck')">
    <template #actions>
      <ActionButton
        label="checkNow"
        explain="selfCheckExplained"
        needs="CONTROL_TASKS"
        look="small"
        reason="none"
        :offered="caller?.allPartners"
        :submit="(api) => api.post('/jobs/{name}/run', { name: 'verify' }, {})"
        @done="follow([$event])"
      />
    </template>
    <p class="padded muted">{{ t('selfCheckExplained') }}</p>
  </PagePanel>
</template>

<script setup lang="ts">
import { ref, shallowRef } from 'vue'
import { addressOf } from '@/api/client'
import { IMPORT_KINDS } from '@/codes/files'
import { ActionButton, CodeSelect, DownloadLink, FileInput, FormField } from '@/components'

const kind = ref<keyof typeof IMPORT_KINDS>()
const file = shallowRef<File>()
</script>

<template>
  <ActionButton
    label="uploadFile"
    explain="uploadExplained"
    needs="IMPORT"
    look="primary"
    reason="none"
    :ready="Boolean(kind && file)"
    :submit="(api) => api.post('/imports', {}, { kind: kind!, file: file! })"
    @done="$router.push(`/imports/${$event.id}`)"
  >
    <FormField label="kind"><CodeSelect v-model="kind" :codes="IMPORT_KINDS" /></FormField>
    <FileInput v-model="file" />
    <DownloadLink v-if="kind" label="downloadTemplate" look="link" :href="addressOf('/templates/{kind}', { kind })" />
  </ActionButton>
</template>

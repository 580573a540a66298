<script setup lang="ts">
import { PageHeading } from '@/components'
import { t } from '@/words'
</script>

<template>
  <PageHeading :title="t('noSuchPage')" />
  <p class="panel empty">
    <RouterLink to="/">{{ t('backToAttention') }}</RouterLink>
  </p>
</template>

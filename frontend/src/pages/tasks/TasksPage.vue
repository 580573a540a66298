<script setup lang="ts">
import { PageHeading } from '@/components'
import { t } from '@/words'
import TaskTable from './TaskTable.vue'
</script>

<template>
  <PageHeading :title="t('tasks')">
    <span class="muted">{{ t('tasksHint') }}</span>
  </PageHeading>
  <TaskTable />
</template>

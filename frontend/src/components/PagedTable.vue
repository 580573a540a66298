<script setup lang="ts" generic="Row extends object">
import type { Pages } from '@/composables/usePages'
import { t, type Word } from '@/words'
import type { Column } from './columns'
import DataTable from './DataTable.vue'
import WhenLoaded from './WhenLoaded.vue'

defineProps<{
  pages: Pages<Row>
  columns: Column<Row>[]
  rowKey?: keyof Row
  empty?: Word
  selectable?: (row: Row) => boolean
}>()
const selected = defineModel<Row[]>('selected')
const slots = defineSlots<Record<string, (shown: { row: Row }) => unknown>>()
</script>

<template>
  <WhenLoaded v-slot="{ data }" :reading="pages">
    <div :class="{ outdated: pages.outdated }" :aria-busy="pages.outdated">
      <DataTable v-model:selected="selected" :rows="data" :columns :row-key :empty :selectable>
        <template v-for="(_, name) in slots" #[name]="{ row }"><slot :name :row /></template>
      </DataTable>
    </div>
  </WhenLoaded>
  <nav v-if="pages.previous || pages.next" class="buttons pager" :aria-label="t('pages')">
    <span class="muted">{{ t('pageNumber', { number: pages.number }) }}</span>
    <el-button size="small" :disabled="!pages.previous" @click="pages.previous">{{ t('previousPage') }}</el-button>
    <el-button size="small" :disabled="!pages.next" @click="pages.next">{{ t('nextPage') }}</el-button>
  </nav>
</template>

<style scoped>
.outdated {
  opacity: 0.5;
  transition: opacity 0.1s 0.2s;
}
.pager {
  justify-content: flex-end;
  padding: 8px 16px;
  border-top: 1px solid var(--hairline);
}
</style>

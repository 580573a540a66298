<script setup lang="ts" generic="Row">
import { t } from '@/words'
import { type Column, labelOf } from './columns'
import FieldValue from './FieldValue.vue'

const { across = 4 } = defineProps<{ row: Row; facts: Column<Row>[]; across?: number }>()
</script>

<template>
  <dl :style="{ gridTemplateColumns: `repeat(${across}, minmax(0, 1fr))` }">
    <div v-for="(fact, index) in facts" :key="index" :class="{ wide: fact.as === 'prose' }">
      <dt>{{ t(labelOf(fact)) }}</dt>
      <dd :class="fact.as">
        <slot v-if="'slot' in fact" :name="fact.slot" />
        <FieldValue v-else :column="fact" :row />
      </dd>
    </div>
  </dl>
</template>

<style scoped>
dl {
  display: grid;
  gap: 12px 24px;
  margin: 0;
}
dt {
  color: var(--muted);
  font-size: 12px;
}
dd {
  margin: 1px 0 0;
  overflow-wrap: anywhere;
}
.wide {
  grid-column: 1 / -1;
}
</style>

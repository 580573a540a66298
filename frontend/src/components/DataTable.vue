<script setup lang="ts" generic="Row extends object">
import { computed } from 'vue'
import { t, type Word } from '@/words'
import { type Column, labelOf } from './columns'
import FieldValue from './FieldValue.vue'

const {
  rows,
  selectable,
  rowKey = 'id',
  empty = 'nothingHere',
} = defineProps<{
  rows: Row[]
  columns: Column<Row>[]
  rowKey?: keyof Row | 'id'
  empty?: Word
  /** Rows for which this holds get a checkbox. */
  selectable?: (row: Row) => boolean
}>()
const selected = defineModel<Row[]>('selected', { default: () => [] })
defineSlots<Record<string, (shown: { row: Row }) => unknown>>()

const keyOf = (row: Row) => row[rowKey as keyof Row] as number | undefined
const isSelected = (row: Row) => selected.value.some((each) => keyOf(each) === keyOf(row))
const choices = computed(() => (selectable ? rows.filter(selectable) : []))

function toggle(some: Row[]) {
  const others = selected.value.filter((row) => !some.map(keyOf).includes(keyOf(row)))
  selected.value = some.every(isSelected) ? others : [...others, ...some]
}
</script>

<template>
  <div v-if="rows.length" class="scroller">
    <table>
      <thead>
        <tr>
          <td v-if="choices.length" class="choice">
            <input
              type="checkbox"
              :checked="choices.every(isSelected)"
              :aria-label="t('choosePage')"
              @change="toggle(choices)"
            />
          </td>
          <th v-for="(column, index) in columns" :key="index" scope="col" :class="column.as">
            <span :class="{ unseen: column.as === 'actions' }">{{ t(labelOf(column)) }}</span>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(row, position) in rows" :key="keyOf(row) ?? position">
          <td v-if="choices.length" class="choice">
            <input
              v-if="selectable?.(row)"
              type="checkbox"
              :checked="isSelected(row)"
              :aria-label="t('choose')"
              @change="toggle([row])"
            />
          </td>
          <td v-for="(column, index) in columns" :key="index" :class="column.as">
            <slot v-if="'slot' in column" :name="column.slot" :row />
            <FieldValue v-else :column :row />
          </td>
        </tr>
      </tbody>
    </table>
  </div>
  <p v-else class="empty">{{ t(empty) }}</p>
</template>

<style scoped>
.scroller {
  position: relative;
  overflow-x: auto;
}
table {
  width: 100%;
  border-collapse: collapse;
}
th,
td {
  padding: 8px;
  text-align: left;
  white-space: nowrap;
}
tr > :first-child {
  padding-left: 16px;
}
tr > :last-child {
  padding-right: 16px;
}
thead {
  background: var(--wash);
  color: var(--muted);
  font-size: 12px;
}
th {
  font-weight: 500;
}
tbody tr {
  border-top: 1px solid var(--hairline);
}
tbody tr:hover {
  background: var(--wash);
}
.amount,
.count,
.actions {
  text-align: right;
}
:is(.amount, .count) + :not(.amount, .count) {
  padding-left: 24px;
}
td.actions {
  padding-block: 0;
}
td.actions > :deep(* + *) {
  margin-left: 12px;
}
td.time,
td.age {
  color: var(--muted);
}
td.prose {
  min-width: 110px;
  white-space: normal;
  overflow-wrap: anywhere;
}
.choice {
  width: 16px;
  padding-right: 0;
  line-height: 0;
}
</style>

<script setup lang="ts">
import { nameOf, type Tone } from '@/codes'
import { BATCH_STATUSES, MONEY_GROUPS, type MoneyGroup } from '@/codes/payments'
import { ToneIcon } from '@/components'
import { formatCount } from '@/format'
import { t } from '@/words'
import type { Tile } from './order'

defineProps<{ batches: Tile[] }>()

// Beyond this the tiles shrink to their icons, so that the whole order stays in view.
const MOST_WITH_NUMBERS = 100

const groupsIn = (batch: Tile) => (Object.keys(MONEY_GROUPS) as MoneyGroup[]).filter((group) => batch[group])

/** What most needs a look comes first. */
function toneOf(batch: Tile): Tone {
  if (batch.unknown) return 'unknown'
  if (batch.unsent && batch.stopReason) return 'paused'
  if (batch.inFlight) return 'busy'
  if (batch.unsent) return 'waiting'
  if (batch.failed || batch.returned) return batch.paid ? 'warning' : 'bad'
  return batch.paid ? 'good' : 'plain'
}

function describe(batch: Tile, number: number): string {
  const parts = groupsIn(batch).map((group) => `${nameOf(MONEY_GROUPS, group)} ${formatCount(batch[group])}`)
  return [t('batchNumber', { number }), nameOf(BATCH_STATUSES, batch.handleStatus), ...parts].join(' · ')
}
</script>

<template>
  <nav :aria-label="t('batches')">
    <h3>
      {{ t('batches') }}
      <span class="muted">{{ t('batchMapHint', { count: batches.length }) }}</span>
    </h3>
    <div class="tiles" :class="{ dense: batches.length > MOST_WITH_NUMBERS }">
      <RouterLink
        v-for="(batch, index) in batches"
        :key="batch.id"
        :class="`tone-${toneOf(batch)}`"
        :to="{ query: { tab: 'payments', batch: batch.id }, hash: '#records' }"
        :title="describe(batch, index + 1)"
        :aria-label="describe(batch, index + 1)"
        :aria-current="$route.query.batch === String(batch.id) || undefined"
      >
        <span class="label">
          <ToneIcon :tone="toneOf(batch)" />
          <span class="number">{{ index + 1 }}</span>
        </span>
        <span class="shares">
          <span
            v-for="group in groupsIn(batch)"
            :key="group"
            :class="`fill-${group}`"
            :style="{ flexGrow: batch[group] }"
          />
        </span>
      </RouterLink>
    </div>
  </nav>
</template>

<style scoped>
h3 span {
  margin-left: 6px;
  font-size: 12px;
  font-weight: 400;
}
.tiles {
  display: grid;
  grid-template-columns: repeat(25, minmax(0, 1fr));
  gap: 4px;
  max-height: 250px;
  margin: 4px -3px 0;
  padding: 3px;
  overflow-y: auto;
}
a {
  border-radius: 3px 3px 0 0;
  background: color-mix(in srgb, var(--tone) 10%, white);
  color: var(--ink);
  font-size: 11px;
  text-decoration: none;
}
a:hover,
a[aria-current] {
  outline: 2px solid var(--tone);
}
.label {
  display: flex;
  align-items: center;
  justify-content: center;
  gap: 3px;
  height: 25px;
}
.shares {
  display: flex;
  height: 4px;
}
.shares > span {
  min-width: 2px;
}
.dense {
  grid-template-columns: repeat(50, minmax(0, 1fr));
  gap: 2px;
}
.dense .label {
  height: 16px;
}
.dense .number {
  display: none;
}
</style>

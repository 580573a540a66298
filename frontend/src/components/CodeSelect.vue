<script setup lang="ts" generic="Value extends string | string[] | undefined">
import { type Codes, nameOf } from '@/codes'

/** With `filter`, which names what it filters by, the choice may stay empty. */
defineProps<{ codes: Codes; filter?: string }>()
const chosen = defineModel<Value>()
</script>

<template>
  <el-select
    v-model="chosen"
    :class="{ filter }"
    :clearable="Boolean(filter)"
    :placeholder="filter"
    :aria-label="filter"
  >
    <el-option v-for="(_, value) in codes" :key="value" :value :label="nameOf(codes, value)" />
  </el-select>
</template>

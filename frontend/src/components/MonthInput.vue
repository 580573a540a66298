<script setup lang="ts">
const month = defineModel<string>()
</script>

<template>
  <el-date-picker
    :model-value="month"
    type="month"
    format="YYYY-MM"
    value-format="YYYYMM"
    @update:model-value="month = $event ?? undefined"
  />
</template>

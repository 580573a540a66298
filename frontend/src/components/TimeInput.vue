<script setup lang="ts">
/** A time without a zone, which the server reads in the business zone. */
const time = defineModel<string | null>()
</script>

<template>
  <el-date-picker v-model="time" type="datetime" format="YYYY-MM-DD HH:mm" value-format="YYYY-MM-DDTHH:mm:ss" />
</template>

import { expect, test, vi } from 'vitest'
import { Problem } from '@/api/problem'
import { useWrite } from '@/composables/useWrite'

vi.mock('@/api/client', () => ({ writer: (key: string) => key }))

test('a second click while the first is under way sends nothing', async () => {
  const { write } = useWrite()
  const send = vi.fn(async () => 'made')

  expect(await Promise.all([write(send), write(send)])).toEqual([{ result: 'made' }, undefined])
  expect(send).toHaveBeenCalledOnce()
})

test('a write whose answer was lost keeps its key, and the next write gets another', async () => {
  const { write, problem } = useWrite()
  const send = vi.fn().mockRejectedValueOnce(new Problem(0)).mockResolvedValue('made')

  await write(send)
  expect(problem.value?.outcomeUnknown).toBe(true)
  await write(send)
  await write(send)

  const [lost, repeated, next] = send.mock.calls.flat()
  expect(repeated).toBe(lost)
  expect(next).not.toBe(lost)
})

#!lua
-- Write a shard's heartbeat. If the last one is too old, add the gap to the shard's paused total.
-- This fails whenever commits fail: when Redis is full, and while the slot is being moved (because
-- KEYS[2] is a key that never exists).
-- ARGV: the gap that counts as an outage, and how old a heartbeat must be to be written again.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local clock = redis.call('HMGET', KEYS[1], 'beat', 'paused')
local silence = now - (tonumber(clock[1]) or now)
local paused = tonumber(clock[2]) or 0
if silence > tonumber(ARGV[1]) then
  paused = paused + silence
end
if not clock[1] or math.abs(silence) > tonumber(ARGV[2]) then
  redis.call('HSET', KEYS[1], 'beat', string.format('%d', now), 'paused', string.format('%d', paused))
end
return {now, paused}

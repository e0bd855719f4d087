#!lua
-- Note that a replica can commit to this shard, and add any long silence to its paused total.
-- This fails whenever commits do: when Redis is full, and (by naming a key that is never written)
-- while the slot is being moved.
-- ARGV: the silence that counts as an outage, and how old a beat must be to be written again.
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

#!lua
-- Write a document again, unchanged, because WAIT covers only its own connection's writes.
local value = redis.call('GET', KEYS[1])
if value then
  redis.call('SET', KEYS[1], value)
end

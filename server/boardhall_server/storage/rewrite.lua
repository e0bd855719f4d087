#!lua
-- Write a document over itself, because WAIT covers only what its own connection has written.
local value = redis.call('GET', KEYS[1])
if value then
  redis.call('SET', KEYS[1], value)
end

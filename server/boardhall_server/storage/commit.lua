#!lua
-- Replace a document and make the writes that go with it, if it is still the one that was read.
-- KEYS: the document, its request ids, then one key for each write.
-- ARGV: the stamp that was read ('' if absent), the new value ('' to delete), a request id's
-- digest ('' for none) and its fingerprint, an announcement to publish in front of the new value
-- ('' for none), then for each write: command, argument count, arguments.
if redis.call('GETRANGE', KEYS[1], 0, 11) ~= ARGV[1] then
  return 0
end
if ARGV[3] ~= '' and redis.call('HSETNX', KEYS[2], ARGV[3], ARGV[4]) == 0 then
  return 0
end
if ARGV[2] == '' then
  redis.call('DEL', KEYS[1], KEYS[2])
else
  redis.call('SET', KEYS[1], ARGV[2])
end
local at = 6
for key = 3, #KEYS do
  local last = at + 1 + ARGV[at + 1]
  redis.call(ARGV[at], KEYS[key], unpack(ARGV, at + 2, last))
  at = last + 1
end
if ARGV[5] ~= '' then
  redis.call('SPUBLISH', KEYS[1], ARGV[5] .. ARGV[2])
end
return 1

#!lua
-- Make the writes only if every document still has the stamp that was read.
-- KEYS: the app's count of waiting tickets by game, the shard's set of apps with waiting tickets,
-- the documents, then a key for each write.
-- ARGV: the app, the number of documents, the stamp of each ('' if absent), then for each write:
-- command, argument count, arguments.
local documents = tonumber(ARGV[2])
for at = 3, 2 + documents do
  if redis.call('GETRANGE', KEYS[at], 0, 11) ~= ARGV[at] then
    return 0
  end
end
local at = 3 + documents
for key = at, #KEYS do
  local count = tonumber(ARGV[at + 1])
  local reply = redis.call(ARGV[at], KEYS[key], unpack(ARGV, at + 2, at + 1 + count))
  if KEYS[key] == KEYS[1] and reply <= 0 then
    redis.call('HDEL', KEYS[1], ARGV[at + 2])
  end
  at = at + 2 + count
end
redis.call(redis.call('EXISTS', KEYS[1]) == 1 and 'SADD' or 'SREM', KEYS[2], ARGV[1])
return 1

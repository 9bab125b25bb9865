// Scripts whose replies proof/lua.test.ts compares with real Redis. Each runs in turn on one
// server, with the keys `k` and `other` and the arguments `10`, an empty one and some raw bytes.
// One script stands on each line, and `⏎` is a line break inside it.

function scripts(text: string): string[] {
  const lines = text.trim().split('\n');
  return lines.map((line) => line.replaceAll('⏎', '\n'));
}

export const SCRIPTS: Record<string, string[]> = {
  'returned values': scripts(String.raw`
return
return nil, 1
return true
return false
return {3.99, -3.99, -0.5, 2^31, 2^53, 2^62, -2^63}
return {1, {2, {3, {}}}, 'x', false, true, nil, 5}
return {a = 1}
return {KEYS, ARGV, #KEYS, #ARGV[3]}
return '\0\255\r\n' .. ARGV[3]
return {ok = 'a\r\nb\0c'}
return {ok = 1, 'x'}
return {err = 'plain'}
return {err = ''}
return {err = '-ERR dash'}
return {err = '\r\nA\r\nb\r\n', ok = 'no'}
return {{err = 'E inside'}, {ok = 'fine'}}
return {{double = 3.5}, {double = 0.1}, {double = 1e300}, {double = 1/0}, {double = -1/0}, {double = 'x'}}
return {big_number = '123\n456'}
return {{verbatim_string = {format = 'txt', string = 'hi'}}, {verbatim_string = {string = 'hi'}}}
return {{map = {a = 1, b = {2}}}, {set = {x = true, y = false}}}
return {type, cjson.null, coroutine.create(function() end), 1}
return setmetatable({}, {__index = function() return 1 end})
return {0, -0, 1, 2^31 - 1, 2^31 + 1, 1e-320, 0.5}
return {...}
local t = {} for i = 1, 5000 do t[i] = i end return t`),

  'compile errors': scripts(String.raw`
return (
retrun 1
local a = 1⏎⏎if a != 2 then end
return 'open
return “quoted”
return 1 // 2
goto done
break
end return (function() return 1
return 1 -- a comment at the end`),

  'runtime errors': scripts(String.raw`
error('boom')
error('boom', 0)
error('boom', 2)
error('WRONGTYPE my own')
error()
error(42)
error(true)
error('a\nb\0c')
error({err = 'MINE custom'})
error({err = 'nocode'})
error({err = 7})
error(redis.error_reply('SOLDOUT none'))
assert(false)
assert(nil, 'said so')
local a⏎⏎return a.b
return 1 + {}
return ARGV[1] < 5
return tonumber(redis.call('GET', 'none')) > 0
return 'a' .. redis.call('GET', 'none')
local function f()⏎error('deep')⏎end⏎f()
local function f() return 1 + f() end return f()
⏎⏎return string.rep()
⏎return redis.nothing()
return unpack({}, 1, 10000)
table.sort({1, 2, 3}, error)
table.sort({1, 2, 3}, function()⏎return nil + 1 end)
return loadstring('error("inner")')()
return loadstring('return nothing')()
return {loadstring(string.dump(function() end))}
return coroutine.wrap(function() error('in thread') end)()
return coroutine.yield()`),

  'protected globals': scripts(String.raw`
x = 1
⏎function f() end
⏎return nothing
return _G[1]
return _G[{}]
return main
print('hello')
return os.time()
return require('x')
return server.call('PING')
return debug.traceback()
return dofile('x')
redis.call = nil
redis = nil
KEYS = {}
ARGV[1] = nil KEYS[1] = nil return {#KEYS, #ARGV}
ARGV[2] = nil ARGV[5] = 1 return #ARGV
ARGV[4] = 1 ARGV[2] = nil return #ARGV
KEYS[1] = 'mine' table.insert(ARGV, 'more') return {KEYS, ARGV}
string.x = 1
math.random = nil
cjson.encode = nil
rawset(_G, 'x', 1)
setmetatable(_G, nil)
getmetatable(_G).__index = nil
getmetatable('').__index.x = 1
local names = {} for _, t in ipairs({redis, string, math, table, cjson}) do for name in pairs(t) do names[#names + 1] = name end end table.sort(names) return names
return {_VERSION, redis.REDIS_VERSION, redis.REDIS_VERSION_NUM, redis.REPL_ALL, redis.LOG_WARNING}`),

  'redis.call and redis.pcall': scripts(String.raw`
return redis.call('SET', KEYS[1], ARGV[3])
return {redis.call('GET', KEYS[1]), redis.call('ping').ok, redis.call('GET', 'none')}
⏎⏎return redis.call('INCR', KEYS[1])
local call = redis.call⏎local function f()⏎return call('LPUSH', KEYS[1], 1)⏎end⏎return f()
return redis.pcall('LPUSH', KEYS[1], 1)
local names = {} for name in pairs(redis.pcall('INCR', KEYS[1])) do names[#names + 1] = name end table.sort(names) return names
return redis.call()
return redis.pcall()
return redis.call('SET', 'a', nil)
return redis.call('SET', 'a', true)
return redis.pcall('SET', 'a', {})
return redis.call('NOPE')
return redis.pcall('NOPE', 1)
return redis.call('GET')
return redis.call('SET', 'a', 1, 'NX', 'XX')
return redis.call('WATCH', 'a')
return redis.pcall('EXEC')
return redis.call('EVAL', 'return 1', 0)
return redis.call('SCRIPT', 'FLUSH')
return redis.call('SCRIPT', 'NOPE')
return redis.call('QUIT')
local r = {} for i, n in ipairs({0.1, 1e15, 1e17, 2^63, -7, 1/3, 1e-7, 1/0}) do r[i] = redis.call('ECHO', n) end return r
local r = {} for i, n in ipairs({0, tonumber('-0'), 1, 2^31 - 1, 2^31, 0.5, -1/0}) do r[i] = redis.call('ECHO', n) end return r
local r = {} for i, n in ipairs({12, 13, 4096, 4097, 200000}) do local s = ARGV[3]:rep(n):sub(1, n) r[i] = redis.call('ECHO', s) == s end return r
redis.call('SET', 'n', '9007199254740993') return redis.call('INCRBY', 'n', 2)
return redis.call('INCRBY', 'n', 1.5)
return {redis.call('BLPOP', 'none', 0), redis.call('LRANGE', 'none', 0, -1), redis.call('MGET', 'none', 'n')}
redis.call('SELECT', 3) return redis.call('SET', 'where', 3)
return redis.call('EXISTS', 'where')
local t = {} for i = 1, 7000 do t[i] = i end return redis.call('RPUSH', 'long', unpack(t))
return coroutine.wrap(function() coroutine.yield(redis.call('LLEN', 'long')) end)()`),

  'pcall and xpcall': scripts(String.raw`
redis.call('SET', 'k', 'text') return {pcall(redis.call, 'INCR', 'k')}
return {pcall(function() return redis.call('NOPE') end)}
return {pcall(function() error('caught') end)}
return {pcall(error, {1, 2})}
return select('#', pcall(error, {}))
return {pcall(error)}
return {pcall(function(...) return ... end, 1, 2, 3)}
return {pcall(nil)}
return pcall()
return {pcall(function() return nothing end)}
return {xpcall(function() redis.call('INCR', 'k') end, function(e) return type(e) .. e.err end)}
local _, e = pcall(redis.call, 'INCR', 'k') error(e)
local function f() return 1 + f() end return {pcall(f)}
local function f() return (('x'):gsub('x', f)) end return {pcall(f)}`),

  'the other redis functions': scripts(String.raw`
return redis.status_reply('FINE thanks')
return {redis.status_reply(), redis.status_reply(1), redis.error_reply('a', 'b')}
local r = {} for i, s in ipairs({'one', '', '-', '-X y', 'two words', ' lead', 'A \r\nb\r\n', 'a\0 b'}) do r[i] = redis.error_reply(s).err end return r
return {redis.sha1hex(''), redis.sha1hex(ARGV[3]), redis.sha1hex(1.5), redis.sha1hex(nil), redis.sha1hex({})}
local r = {} for n = 50, 130 do r[#r + 1] = redis.sha1hex(('x'):rep(n)) end return r
return redis.sha1hex()
return select('#', redis.log(redis.LOG_DEBUG, 'a', 1, {}))
redis.log(redis.LOG_DEBUG)
redis.log('loud', 'a')
redis.log(9, 'a')
return {redis.replicate_commands(), redis.breakpoint(), redis.debug('x')}
return redis.set_repl(redis.REPL_NONE)
redis.set_repl()
redis.set_repl(9)
return redis.acl_check_cmd('GET', 'k')
return redis.acl_check_cmd('NOPE')
return redis.acl_check_cmd()
redis.setresp()
redis.setresp(4)
redis.setresp(3) return {true, false, redis.call('GET', 'none') == nil}
return {false, redis.call('GET', 'none') == false}
redis.setresp(3) redis.call('HSET', 'h', 'f', 'v') return redis.call('HGETALL', 'h').map.f
redis.setresp(3) redis.call('SADD', 's', 'm') return redis.call('SMEMBERS', 's').set.m
redis.setresp(3) redis.call('ZADD', 'z', 1.5, 'a', 'inf', 'b') return tostring(redis.call('ZSCORE', 'z', 'b').double)
redis.setresp(3) return cjson.encode(redis.call('ZRANGE', 'z', 0, 0, 'WITHSCORES'))`),

  'shebang lines': scripts(String.raw`
#!lua⏎return redis.call('SET', 'k', 1)
#!lua⏎⏎error('line 3')
#!lua flags=no-writes⏎return redis.call('GET', 'k')
#!lua flags=allow-oom,no-writes⏎return redis.call('DEL', 'k')
#!lua  flags=allow-stale flags=no-cluster,allow-cross-slot-keys ⏎return 1
#!lua flags=⏎return 1
#!lua flags=no-writes,⏎return 1
#!lua flags=nope⏎return 1
#!lua name=x⏎return 1
#!js⏎return 1
#!⏎return 1
#!lua
#lua⏎return 1`),

  'random numbers': scripts(String.raw`
return {tostring(math.random()), math.random(100), math.random(-5, 5), math.random('10')}
return math.random(1000000)
math.randomseed(1700000000123) return math.random(1000000)
return math.random(1000000)
math.randomseed('-7.9') return {math.random(2^31 - 1), math.random(1e10)}
return math.random(0)
return math.random(5, 1)
return math.random(1, 2, 3)
return math.random('x')
return math.random(1, nil)
math.randomseed()
return math.random(1000000)`),

  'numbers as text': scripts(String.raw`
return {tostring(10/2), tostring(1e15), tostring(2^53), 1/3 .. '', tostring(1/0)}
return ('%d %i %u %x %X %o'):format(2^40, -2^40, 2^40, 2^40 + 255, 2^63, 2^40)
return string.format('[%20d][%-20d][%020d][%+d][% d][%.15d][%#x][%#o]', 2^33, 2^33, -2^33, 2^33, 2^33, 2^33, 2^33, 2^33)
return string.format('%5d|%-5d|%05d|%.3d|%d|%5.0d|%d', -1, -2, -3, -4, -0.5, -0.5, '1700000000000')
return string.format('%% %s %5.2f %q %d %c %g', 'a', 1.005, 'x\n', 3e9, 65, 1e20)
⏎return string.format('%d', 'x')
return ('%d %d'):format(2^40)
return string.format('%y', 1)
return string.format('%', 1)
return string.format('%100d', 2^40)
return string.format()
return string.format(12)
return {tonumber('ffffffffff', 16), tonumber('0xffffffff', 16), tonumber('11', 2), tonumber('1e2', 10), tonumber('0x1ffffffff')}
return {tonumber('z', 16) == nil, tonumber('') == nil, tonumber(nil) == nil, tonumber(' 5 ')}
return {tostring(tonumber('-ff', 16)), tonumber('0xz', 36), tonumber(' +777777777777 ', 8), tonumber(10, 2)}
return tonumber()
return tonumber('1', 99)
return {('abc'):sub(1, 2^40), ('abc'):sub(-2^40), math.floor(1700000000000.5), math.fmod(2^40, 7), 2^40 % 1000}`),

  libraries: scripts(String.raw`
return cjson.encode({1, 'two', {three = 3}, true, cjson.null, 0.1, 1700000000000, 2^60, {}})
return cjson.encode('\0/"\228\184\173')
return cjson.decode('[1, 2.5, "\\u4e2d", null, [true], 1700000000000]')
return cjson.encode(cjson.decode('{"a":[],"b":{},"c":null,"d":1}'))
return cjson.decode('{bad')
return cjson.decode(false)
return cjson.encode(type)
return cjson.encode({[1] = 1, [1000] = 2})
return cjson.encode(1/0)
local t = {} t[1] = t return cjson.encode(t)
return #cjson.encode(cjson.decode(('['):rep(1000) .. (']'):rep(1000)))
return {cmsgpack.pack({1, -1, 'a', 1.5, 1700000000000, {k = true}}), cmsgpack.unpack(cmsgpack.pack(-2^40, 2^32 - 1))}
return {struct.pack('>I2i4ds', 258, -2, 1.5, 'x'), struct.unpack('<I4', '\255\255\255\255')}
return struct.pack('>I4')
return {bit.band(12, 10), bit.lshift(1, 31), bit.tohex(-1), bit.bxor(2^40 + 1, 2)}
return {('a,b'):match('(.-),(.*)'), ('%s'):rep(2), ('x'):byte(), table.concat({1, 2}, '-')}
local r = {} for key in pairs({a = 1, b = 2, lock = 3, money = 4, [10] = 5}) do r[#r + 1] = key end return r`),
};

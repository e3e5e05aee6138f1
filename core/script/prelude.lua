-- Builds the library that scripts see. It leaves out all that reaches beyond the match, and replaces
-- what depends on addresses, the clock or the C library, or could run for long without being counted.
local list_keys, charge, draw_bits, sine_of_degrees, angle_in_degrees = ...

local function expect(value, kind, name)
  if type(value) ~= kind then
    error(name .. ": expected a " .. kind .. ", but found " .. type(value), 0)
  end
end

local function sorted_pairs(t)
  expect(t, "table", "pairs")
  local keys, i = list_keys(t), 0
  return function()
    repeat
      i = i + 1
    until keys[i] == nil or t[keys[i]] ~= nil
    if keys[i] ~= nil then return keys[i], t[keys[i]] end
  end
end

local function sorted_next(t, previous)
  local passed = previous == nil
  for key, value in sorted_pairs(t) do
    if passed then return key, value end
    passed = key == previous
  end
  return nil
end

local function plain_text(value)
  local kind = type(value)
  if kind == "table" or kind == "function" then return kind end
  if value ~= value then return "nan" end
  return tostring(value)
end

-- Once a limit has been reached, any charge raises it again.
local function guarded_call(...)
  local results = table.pack(pcall(...))
  charge(0)
  return table.unpack(results, 1, results.n)
end

-- Tables. The library's own loop in C, over a length that a sparse table can make huge.

local function counted(name)
  local original = table[name]
  return function(t, ...)
    expect(t, "table", "table." .. name)
    local appends = name == "insert" and select("#", ...) == 1
    charge(appends and 1 or #t // 4)
    return original(t, ...)
  end
end

local function merge_sort(list, is_before)
  expect(list, "table", "table.sort")
  is_before = is_before or function(a, b) return a < b end
  local size, width = #list, 1
  while width < size do
    local merged = {}
    for first = 1, size, 2 * width do
      local middle, last = math.min(first + width, size + 1), math.min(first + 2 * width, size + 1)
      local left, right = first, middle
      for i = first, last - 1 do
        if right < last and (left == middle or is_before(list[right], list[left])) then
          merged[i], right = list[right], right + 1
        else
          merged[i], left = list[left], left + 1
        end
      end
    end
    table.move(merged, 1, size, 1, list)
    width = 2 * width
  end
end

-- Strings. This is the table that their methods come from, so it is changed in place.

local format, gsub, rep = string.format, string.gsub, string.rep

-- Matching backtracks, so it is charged for the ways in which the repeats could share the text.
local function counted_pattern(name)
  local original = string[name]
  return function(text, pattern, ...)
    expect(pattern, "string", "string." .. name)
    local _, repeats = gsub(gsub(pattern, "%%.", ""), "[*+?-]", "")
    local length, ways = #plain_text(text), 1
    for i = 1, math.min(repeats + 1, 64) do
      ways = ways * (length + i) / i
    end
    charge(ways / 100)
    return original(text, pattern, ...)
  end
end

function string.format(pattern, ...)
  expect(pattern, "string", "string.format")
  local _, addresses = gsub(gsub(pattern, "%%%%", ""), "%%[-%d]*p", "")
  if addresses > 0 then error("string.format: a script may not print addresses", 0) end
  local values = table.pack(...)
  for i = 1, values.n do
    if type(values[i]) ~= "number" or values[i] ~= values[i] then
      values[i] = plain_text(values[i])
    end
  end
  return format(pattern, table.unpack(values, 1, values.n))
end

function string.rep(text, count, separator)
  expect(count, "number", "string.rep")
  if text == "" then charge(count) end
  return rep(text, count, separator)
end

for _, name in ipairs({ "find", "match", "gmatch", "gsub" }) do
  string[name] = counted_pattern(name)
end
string.dump, string.pack, string.packsize, string.unpack = nil, nil, nil, nil

-- Numbers.

local function random(low, high)
  local unit = draw_bits() / (1 << 53)
  if low == nil then return unit end
  if high == nil then low, high = 1, low end
  if math.tointeger(low) == nil or math.tointeger(high) == nil or low > high then
    error("math.random: expected whole numbers, the least first", 0)
  end
  return math.tointeger(low) + math.floor(unit * (high - low + 1))
end

local safe_math = {
  random = random,
  sin = function(radians) return sine_of_degrees(math.deg(radians)) end,
  cos = function(radians) return sine_of_degrees(math.deg(radians) + 90) end,
  atan = function(y, x) return math.rad(angle_in_degrees(y, x or 1)) end,
}
for _, name in ipairs({
  "abs", "ceil", "deg", "floor", "fmod", "huge", "max", "maxinteger", "min", "mininteger", "modf",
  "pi", "rad", "sqrt", "tointeger", "type",
}) do
  safe_math[name] = math[name]
end

local library = {
  assert = assert,
  error = error,
  ipairs = ipairs,
  next = sorted_next,
  pairs = sorted_pairs,
  pcall = guarded_call,
  select = select,
  tonumber = tonumber,
  tostring = plain_text,
  type = type,
  math = safe_math,
  string = string,
  table = {
    concat = counted("concat"),
    insert = counted("insert"),
    remove = counted("remove"),
    pack = table.pack,
    unpack = table.unpack,
    sort = merge_sort,
  },
}

function library.print(...)
  local words = table.pack(...)
  for i = 1, words.n do
    words[i] = plain_text(words[i])
  end
  library.emit("print", { text = table.concat(words, " ", 1, words.n) })
end

return library

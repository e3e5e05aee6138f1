#include "core/script/lua/bytecode.h"

#include <array>
#include <cstdint>
#include <map>
#include <optional>

namespace enfilade {
namespace {

// These numbers and the layout below are fixed for all of Lua 5.4.
enum Opcode : uint8_t {
  kMove = 0,
  kGetUpvalue = 9,
  kSetUpvalue,
  kGetInUpvalue,
  kGetByKey,
  kGetByNumber,
  kGetByName,
  kSetInUpvalue,
  kSetByKey,
  kSetByNumber,
  kSetByName,
  kFirstMetamethod = 46,
  kLastMetamethod = 48,
  kFirstTest = 54,
  kLastTest = 66,
  kCall = 68,
  kTailCall,
};

struct LuaFunction {
  struct Upvalue {
    bool is_parents_local = false;
    uint8_t index = 0;
    std::string name;
  };

  int first_line = 0;
  std::vector<uint32_t> code;
  std::vector<int> lines;
  std::vector<std::string> constants;  // Empty unless a string.
  std::vector<Upvalue> upvalues;
  std::vector<LuaFunction> inner;
};

class BytecodeReader {
 public:
  explicit BytecodeReader(std::string_view bytes) : rest_(bytes.substr(kHeaderBytes)) {}

  LuaFunction ReadFunction() {
    LuaFunction function;
    Text();  // Its file.
    function.first_line = static_cast<int>(Size());
    Size();   // Its last line.
    Take(3);  // Its parameters and its stack.
    function.code.resize(Size());
    for (uint32_t& instruction : function.code)
      Take(4).copy(reinterpret_cast<char*>(&instruction), 4);
    function.constants.resize(Size());
    for (std::string& constant : function.constants) {
      const int type = Byte() & 0xF;
      if (type == 3) Take(8);  // A number.
      if (type == 4) constant = Text();
    }
    function.upvalues.resize(Size());
    for (LuaFunction::Upvalue& upvalue : function.upvalues) {
      upvalue = {Byte() != 0, Byte()};
      Byte();
    }
    function.inner.resize(Size());
    for (LuaFunction& inner : function.inner) inner = ReadFunction();
    ReadLines(function);
    for (size_t locals = Size(); locals > 0; --locals) {
      Text();
      Size();
      Size();
    }
    for (size_t i = 0, named = Size(); i < named; ++i) function.upvalues.at(i).name = Text();
    return function;
  }

 private:
  static constexpr size_t kHeaderBytes = 32;

  // Each is a step from the one before, unless a second list has it whole.
  void ReadLines(LuaFunction& function) {
    int line = function.first_line;
    const std::string_view steps = Take(Size());
    std::map<size_t, int> whole;
    for (size_t count = Size(); count > 0; --count) {
      const size_t index = Size();
      whole[index] = static_cast<int>(Size());
    }
    for (size_t i = 0; i < steps.size(); ++i) {
      line = whole.contains(i) ? whole[i] : line + static_cast<int8_t>(steps[i]);
      function.lines.push_back(line);
    }
  }

  std::string_view Take(size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  uint8_t Byte() { return Take(1).at(0); }

  size_t Size() {
    for (size_t size = 0;;) {
      const uint8_t byte = Byte();
      size = size << 7 | (byte & 0x7F);
      if (byte >= 0x80) return size;
    }
  }

  std::string Text() {
    const size_t size = Size();
    return std::string(Take(size == 0 ? 0 : size - 1));
  }

  std::string_view rest_;
};

// Goes through one function in order, and keeps track of which registers hold an outer value.
class UseFinder {
 public:
  // `outer` says which of its upvalues belong to the top level.
  UseFinder(const LuaFunction& function, const std::vector<bool>& outer, std::vector<NameUse>& uses)
      : function_(function), outer_(outer), uses_(uses) {}

  void Run() {
    for (size_t i = 0; i < function_.code.size(); ++i) {
      const uint32_t bits = function_.code[i];
      line_ = function_.lines.at(i);
      Follow(bits & 0x7F, bits >> 7 & 0xFF, bits >> 16 & 0xFF, bits >> 24);
    }
  }

 private:
  struct Origin {
    NameUse root;
    std::string field;  // The last that was looked up by name.
  };

  std::optional<Origin> OfUpvalue(uint32_t index) const {
    if (!outer_.at(index)) return std::nullopt;
    return Origin{{.name = function_.upvalues[index].name}};
  }

  // A global is a field of the upvalue _ENV.
  std::optional<Origin> InUpvalue(uint32_t index, uint32_t constant) const {
    if (function_.upvalues.at(index).name != "_ENV") return OfUpvalue(index);
    return Origin{{.name = function_.constants.at(constant), .is_global = true}};
  }

  void Note(const std::optional<Origin>& origin, bool changes) {
    if (origin)
      uses_.push_back(
          {origin->root.name, line_, function_.first_line, origin->root.is_global, changes});
  }

  void Follow(uint32_t opcode, uint32_t a, uint32_t b, uint32_t c) {
    std::optional<Origin>& target = registers_.at(a);
    if (opcode == kSetUpvalue) return Note(OfUpvalue(b), true);
    if (opcode == kSetInUpvalue) return Note(InUpvalue(a, b), true);
    if (opcode >= kSetByKey && opcode <= kSetByName) return Note(target, true);
    if (opcode == kGetUpvalue) {
      target = OfUpvalue(b);
    } else if (opcode == kGetInUpvalue) {
      target = InUpvalue(b, c);
      Note(target, false);
    } else if (opcode == kMove || (opcode >= kGetByKey && opcode <= kGetByName)) {
      target = registers_.at(b);
      if (target && opcode == kGetByName) target->field = function_.constants.at(c);
    } else if (opcode == kCall || opcode == kTailCall) {
      const bool edits =
          target && target->root.name == "table" &&
          (target->field == "insert" || target->field == "remove" || target->field == "sort");
      if (edits) Note(registers_.at(a + 1), true);
      std::fill(registers_.begin() + a, registers_.end(), std::nullopt);
    } else if ((opcode < kFirstMetamethod || opcode > kLastMetamethod) &&
               (opcode < kFirstTest || opcode > kLastTest)) {
      target.reset();
    }
  }

  const LuaFunction& function_;
  const std::vector<bool>& outer_;
  std::vector<NameUse>& uses_;
  std::array<std::optional<Origin>, 257> registers_;
  int line_ = 0;
};

void FindUsesInside(const LuaFunction& parent, bool is_top, const std::vector<bool>& parents_outer,
                    std::vector<NameUse>& uses) {
  for (const LuaFunction& function : parent.inner) {
    std::vector<bool> outer;
    outer.reserve(function.upvalues.size());
    for (const LuaFunction::Upvalue& upvalue : function.upvalues)
      outer.push_back(upvalue.is_parents_local ? is_top : parents_outer.at(upvalue.index));
    UseFinder(function, outer, uses).Run();
    FindUsesInside(function, false, outer, uses);
  }
}

}  // namespace

std::vector<NameUse> FindNameUses(std::string_view bytecode) {
  std::vector<NameUse> uses;
  FindUsesInside(BytecodeReader(bytecode).ReadFunction(), true, {true}, uses);
  return uses;
}

}  // namespace enfilade

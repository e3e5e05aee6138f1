// Reads what Lua 5.4's own compiler made of a script, to learn which outer names each function
// uses.
#pragma once

#include <string>
#include <vector>

namespace enfilade {

struct NameUse {
  std::string name;
  int line = 0;
  int function_line = 0;   // Where the function that it is in begins.
  bool is_global = false;  // Otherwise it is a local of the script's top level.
  bool changes = false;    // It is assigned to, or something inside it is.
};

// The uses in every function but the top level itself. A value is followed only through plain
// lookups within one function, so a change can be missed.
std::vector<NameUse> FindNameUses(std::string_view bytecode);

}  // namespace enfilade

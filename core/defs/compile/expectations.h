// A scenario's `expect` clauses, checked for all that can be known before a match.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/defs/rules/rules.h"
#include "core/defs/schema/faults.h"
#include "core/defs/schema/schema.h"
#include "enfilade/v1/expectations.pb.h"

namespace enfilade {

namespace v1 {
class Scenario;
}

// A name that the scenario does not define, but that may appear in a match: a script can spawn
// characters and define zones. Whoever judges the clause must see it appear.
struct PromisedName {
  bool is_zone = false;
  std::string name;
  std::string where;  // "FILE:LINE: PATH".
};

struct Clause {
  v1::Expectation claim;
  std::string origin;  // "FILE:LINE".
};

struct Expectations {
  std::vector<Clause> clauses;
  std::vector<PromisedName> promised;
};

// For a resolved scenario, and the rules that were compiled from it.
std::shared_ptr<const Expectations> CompileExpectations(const v1::Scenario& scenario,
                                                        const Rules& rules, Faults& faults);

// Whether this field of an event holds the name of a character.
bool NamesCharacter(const MessageField& field);

}  // namespace enfilade

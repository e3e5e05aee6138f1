// One skill's parameters, by the field names of its message in skill_definitions.proto.
#pragma once

#include <string>
#include <string_view>

#include "core/base/random.h"
#include "core/defs/rules/skill_rules.h"

namespace enfilade {

class SkillSettings {
 public:
  // `numbers` is not copied, so a skill must read all its parameters in its constructor.
  SkillSettings(const SkillNumbers& numbers, std::string_view skill)
      : numbers_(&numbers), skill_(skill) {}

  float Number(const std::string& field) const {
    return static_cast<float>(numbers_->at(std::string(skill_) + "." + field));
  }
  int Count(const std::string& field) const { return static_cast<int>(Number(field)); }
  bool Flag(const std::string& field) const { return Number(field) != 0; }
  Range<float> Interval(const std::string& field) const {
    return {Number(field + ".min"), Number(field + ".max")};
  }

 private:
  const SkillNumbers* numbers_;
  std::string_view skill_;
};

}  // namespace enfilade

// Field lists. A struct of State names its fields once, each with a tag that never changes:
//
//   struct Gun {
//     int rounds = 0;
//     Tick reloaded_tick = 0;
//     ENFILADE_FIELDS(Gun, (1, rounds), (2, reloaded_tick));
//   };
//
// That list drives hashing (field_hash.h), saving and loading (field_wire.h) and naming a
// difference (field_diff.h). A member left out of it, or a tag used twice, fails the build.
//
// A field is a number, an enum, a Vec2, a Vec3, a string, a struct with a field list, or a
// std::vector or FixedVector of any of these. It can also be a std::variant of such structs, whose
// tags must then differ from those of the struct that holds it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#include "core/base/vec.h"

namespace enfilade {

template <typename Owner, typename Value>
struct Field {
  uint32_t tag;
  std::string_view name;
  Value Owner::* member;
};

template <typename Owner, typename Value>
constexpr Field<Owner, Value> MakeField(uint32_t tag, std::string_view name,
                                        Value Owner::* member) {
  return {tag, name, member};
}

template <typename T>
struct FieldsOf {};

template <typename T>
  requires requires { T::Fields(); }
struct FieldsOf<T> {
  static constexpr auto kList = T::Fields();
};

template <>
struct FieldsOf<Vec2> {
  static constexpr std::tuple kList{MakeField(1, "x", &Vec2::x), MakeField(2, "y", &Vec2::y)};
};

template <>
struct FieldsOf<Vec3> {
  static constexpr std::tuple kList{MakeField(1, "x", &Vec3::x), MakeField(2, "y", &Vec3::y),
                                    MakeField(3, "z", &Vec3::z)};
};

template <>
struct FieldsOf<Box> {
  static constexpr std::tuple kList{MakeField(1, "min", &Box::min), MakeField(2, "max", &Box::max)};
};

template <typename T>
concept Record = requires { FieldsOf<T>::kList; };

template <typename T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <typename T>
concept Text = std::is_same_v<T, std::string>;

template <typename T>
concept Variant = requires { std::variant_size<T>::value; };

namespace fields_internal {

struct AnyValue {
  template <typename T>
  operator T() const;  // NOLINT(google-explicit-constructor)
};

template <typename T, size_t... kIndices>
constexpr bool TakesInitializers(std::index_sequence<kIndices...> /*count*/) {
  return requires { T{(static_cast<void>(kIndices), AnyValue{})...}; };
}

// An aggregate takes one initializer a member, so it has a member too many if it takes one more.
template <typename T>
constexpr bool ListsEveryMember() {
  constexpr size_t kListed = std::tuple_size_v<decltype(FieldsOf<T>::kList)>;
  if constexpr (std::is_aggregate_v<T>) {
    return !TakesInitializers<T>(std::make_index_sequence<kListed + 1>());
  } else {
    return std::is_same_v<T, Vec2> || std::is_same_v<T, Vec3>;
  }
}

template <typename T>
constexpr bool HasDistinctFields() {
  return std::apply(
      [](auto... fields) {
        const std::array<uint32_t, sizeof...(fields)> tags{fields.tag...};
        const std::array<std::string_view, sizeof...(fields)> names{fields.name...};
        for (size_t i = 0; i < tags.size(); ++i) {
          for (size_t j = 0; j < i; ++j) {
            if (tags[i] == tags[j] || names[i] == names[j]) return false;
          }
        }
        return true;
      },
      FieldsOf<T>::kList);
}

}  // namespace fields_internal

// Calls `visit(field)` for each field of T, in the listed order.
template <Record T, typename Visit>
void ForEachField(Visit&& visit) {
  static_assert(fields_internal::ListsEveryMember<T>(), "a member is missing from ENFILADE_FIELDS");
  static_assert(fields_internal::HasDistinctFields<T>(), "ENFILADE_FIELDS repeats a tag or name");
  std::apply([&](const auto&... fields) { (visit(fields), ...); }, FieldsOf<T>::kList);
}

}  // namespace enfilade

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ENFILADE_FIELDS(Type, ...)                                           \
  static constexpr auto Fields() {                                           \
    using Listed = Type;                                                     \
    return std::tuple{ENFILADE_RESCAN_64(ENFILADE_EACH_FIELD(__VA_ARGS__))}; \
  }                                                                          \
  static_assert(true)

#define ENFILADE_NO_FIELDS                              \
  static constexpr std::tuple<> Fields() { return {}; } \
  static_assert(true)

// The preprocessor cannot loop, so each rescan expands one more entry of the list.
#define ENFILADE_FIELD(tag, name) ::enfilade::MakeField(tag, #name, &Listed::name)
#define ENFILADE_EACH_FIELD(first, ...) \
  ENFILADE_FIELD first __VA_OPT__(, ENFILADE_NEXT_FIELD ENFILADE_NO_ARGUMENTS(__VA_ARGS__))
#define ENFILADE_NEXT_FIELD() ENFILADE_EACH_FIELD
#define ENFILADE_NO_ARGUMENTS ()
#define ENFILADE_RESCAN_64(...) \
  ENFILADE_RESCAN_16(ENFILADE_RESCAN_16(ENFILADE_RESCAN_16(ENFILADE_RESCAN_16(__VA_ARGS__))))
#define ENFILADE_RESCAN_16(...) \
  ENFILADE_RESCAN_4(ENFILADE_RESCAN_4(ENFILADE_RESCAN_4(ENFILADE_RESCAN_4(__VA_ARGS__))))
#define ENFILADE_RESCAN_4(...) \
  ENFILADE_RESCAN(ENFILADE_RESCAN(ENFILADE_RESCAN(ENFILADE_RESCAN(__VA_ARGS__))))
#define ENFILADE_RESCAN(...) __VA_ARGS__
// NOLINTEND(bugprone-macro-parentheses)


#include <set>

#include "core/defs/compile/sections.h"
#include "core/defs/schema/schema.h"
#include "core/defs/schema/validate.h"
#include "enfilade/v1/definitions.pb.h"

namespace enfilade {
namespace {

int PlaceInSorted(const std::vector<std::string>& sorted, const std::string& name) {
  return static_cast<int>(std::ranges::lower_bound(sorted, name) - sorted.begin());
}

class MissionCompiler {
 public:
  MissionCompiler(const v1::Scenario& scenario, const Rules& rules, Faults& faults)
      : scenario_(scenario), rules_(rules), faults_(faults) {}

  MissionRules Compile() {
    mission_.start_when_players = scenario_.start_when_players();
    const auto& signals = scenario_.player_signals().names();
    mission_.player_signals.assign(signals.begin(), signals.end());
    for (const std::string& signal : signals) CheckName(signal, "player_signals", faults_);
    mission_.places = Markers("places", scenario_.places());
    mission_.flee_points = Markers("flee_points", scenario_.flee_points());
    mission_.firing_points = Markers("firing_points", scenario_.firing_points());
    for (const std::string& name : KeysOf(scenario_.triggers())) AddTrigger(name);
    for (const std::string& name : KeysOf(scenario_.turrets())) AddTurret(name);
    for (const std::string& name : KeysOf(scenario_.action_packs())) AddPack(name);
    for (const std::string& name : KeysOf(scenario_.animation_remaps())) AddRemap(name);
    for (const auto& [name, source] : scenario_.lines()) {
      mission_.lines[name].text = source.text();
      if (source.has_duration()) mission_.lines[name].seconds = source.duration();
    }
    AddLooks();
    return std::move(mission_);
  }

 private:
  AuthoredPoint Point(const v1::Vec3& point, const std::string& path) const {
    return {Vec3(point.x(), point.y(), point.z()), faults_.OriginOf(path) + ": " + path};
  }

  std::vector<MarkerRules> Markers(
      const std::string& section,
      const google::protobuf::Map<std::string, v1::Marker>& sources) const {
    std::vector<MarkerRules> markers;
    for (const std::string& name : KeysOf(sources))
      markers.push_back({name, Point(sources.at(name).at(), FieldPath(section, name))});
    return markers;
  }

  void AddTrigger(const std::string& name) {
    const v1::Trigger& source = scenario_.triggers().at(name);
    const AuthoredPoint at = Point(source.at(), "triggers." + name);
    TriggerRules& trigger = mission_.triggers.emplace_back();
    trigger.name = name;
    trigger.bounds = {at.position, static_cast<float>(source.radius()),
                      static_cast<float>(source.height())};
    if (source.has_size()) {
      const Vec3 size(source.size().x(), source.size().y(), source.size().z());
      trigger.box = {at.position, size, FacingDirection(static_cast<float>(source.facing()))};
      trigger.bounds = {at.position, Length(Flat(size)) / 2, size.y};
    }
    trigger.who = source.who();
    trigger.once = source.once();
    trigger.usable = source.usable();
    trigger.origin = at.origin;
  }

  void AddTurret(const std::string& name) {
    const v1::Turret& source = scenario_.turrets().at(name);
    if (source.weapon_skill() == kNoWeaponSkill)
      faults_.Add("turrets." + name + ".weapon_skill", "a turret needs a weapon");
    mission_.turrets.push_back({.name = name,
                                .at = Point(source.at(), "turrets." + name + ".at"),
                                .facing_degrees = static_cast<float>(source.facing()),
                                .arc_degrees = static_cast<float>(source.arc()),
                                .weapon_skill = IndexOfName<WeaponSkillRules>(
                                    rules_.weapon_skills, source.weapon_skill())});
  }

  void AddPack(const std::string& name) {
    const v1::ActionPack& source = scenario_.action_packs().at(name);
    const TickRate rate = rules_.rate;
    PackRules& pack = mission_.packs.emplace_back();
    pack.name = name;
    if (source.has_at()) pack.at = Point(source.at(), "action_packs." + name + ".at");
    if (source.has_facing()) pack.facing_degrees = source.facing();
    pack.parts[0] = {source.has_enter() ? source.enter() : name + "_enter",
                     rate.Ticks(source.enter_time())};
    pack.parts[1] = {source.has_loop() ? source.loop() : name, rate.Ticks(source.loop_time())};
    pack.parts[2] = {source.has_exit() ? source.exit() : name + "_exit",
                     rate.Ticks(source.exit_time())};
    pack.crouch = source.crouch();
  }

  void AddRemap(const std::string& name) {
    const std::string path = "animation_remaps." + name;
    RemapRules& remap = mission_.remaps.emplace_back();
    remap.name = name;
    remap.origin = faults_.OriginOf(path) + ": " + path;
    for (const auto& [action, animation] : scenario_.animation_remaps().at(name).actions())
      remap.animations[action] = animation.name();
    for (const auto& [action, animation] : remap.animations) CheckName(animation, path, faults_);
  }

  void AddLooks() {
    const std::vector<std::string> names = KeysOf(scenario_.looks());
    std::set<std::string> parts;
    for (const auto& [name, look] : scenario_.looks()) {
      parts.insert(look.parts().names().begin(), look.parts().names().end());
      for (const v1::LookCollection& collection : look.collections())
        parts.insert(collection.parts().names().begin(), collection.parts().names().end());
    }
    mission_.parts.assign(parts.begin(), parts.end());
    for (const std::string& part : parts) CheckName(part, "looks", faults_);

    const auto compile = [&](const auto& source, double chance) {
      LookRules::Collection collection{.chance = static_cast<float>(chance)};
      for (const std::string& part : source.parts().names())
        collection.parts.push_back(PlaceInSorted(mission_.parts, part));
      for (const std::string& look : source.looks().names())
        collection.looks.push_back(PlaceInSorted(names, look));
      return collection;
    };
    for (const std::string& name : names) {
      const v1::Look& source = scenario_.looks().at(name);
      LookRules look{name, compile(source, 1)};
      for (const v1::LookCollection& collection : source.collections())
        look.collections.push_back(compile(collection, collection.chance()));
      mission_.looks.push_back(std::move(look));
    }
    for (const LookRules& look : mission_.looks) {
      int visits_left = kMostNestedLooks;
      if (FitsIn(look, visits_left)) continue;
      faults_.Add("looks." + look.name, "it holds itself, or more than 256 other looks");
    }
  }

  bool FitsIn(const LookRules& look, int& visits_left) const {
    const auto fits = [&](const LookRules::Collection& collection) {
      return std::ranges::all_of(collection.looks, [&](int inner) {
        --visits_left;
        return visits_left >= 0 && FitsIn(mission_.looks[inner], visits_left);
      });
    };
    return fits(look.always) && std::ranges::all_of(look.collections, fits);
  }

  static constexpr int kMostNestedLooks = 256;

  const v1::Scenario& scenario_;
  const Rules& rules_;
  Faults& faults_;
  MissionRules mission_;
};

}  // namespace

MissionRules CompileMission(const v1::Scenario& scenario, const Rules& rules, Faults& faults) {
  return MissionCompiler(scenario, rules, faults).Compile();
}

}  // namespace enfilade

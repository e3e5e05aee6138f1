#include "tests/support/scripted_player.h"

#include <absl/strings/str_format.h>

#include "core/level/nav/funnel.h"

namespace enfilade {

ScriptedPlayer::ScriptedPlayer(Battle& battle) : battle_(battle) {
  battle.Send(absl::StrFormat("join_player {name: '%s' faction: 'blue'}", kName));
  battle.Step();
  facing_degrees_ = battle[kName].facing_degrees;
}

std::optional<Vec3> ScriptedPlayer::EnemyInView() const {
  const Body& self = battle_.BodyOf(kName);
  const World& world = battle_.state().world;
  std::optional<Vec3> nearest;
  for (const Body& body : world.bodies) {
    if (!body.alive() || body.faction == self.faction) continue;
    const Vec3 head = Raised(body.position(), 0.85F * body.height_meters);
    if (!battle_.IsClear(self.eye(), head) || world.overlay.Hides(self.eye(), head)) continue;
    if (!nearest || Distance(head, self.eye()) < Distance(*nearest, self.eye())) nearest = head;
  }
  return nearest;
}

void ScriptedPlayer::Step(Vec2 move, std::optional<Vec3> aim_point) {
  if (move != Vec2(0)) facing_degrees_ = FacingOf(move);
  if (fights && !aim_point) aim_point = EnemyInView();
  const Vec3 line =
      aim_point ? *aim_point - battle_.BodyOf(kName).eye() : Lift(FacingDirection(facing_degrees_));
  // The trigger is let go between shots, for weapons that are not automatic.
  const bool fire = aim_point && battle_.state().tick % 3 != 0;
  battle_.Send(
      absl::StrFormat("set_input {player: '%s' input {move_x: %f move_z: %f facing: %f pitch: %f "
                      "aim: %d fire: %d crouch: %d use: %d weapon_slot: %d}}",
                      kName, move.x, move.y, FacingOf(Flat(line)), PitchOf(line),
                      aim_point.has_value(), fire, crouches, uses, weapon_slot));
  battle_.Step();
}

bool ScriptedPlayer::GoTo(Vec3 goal, double most_seconds, const std::function<bool()>& done) {
  const Navmesh& navmesh = battle_.model().level->navmesh();
  const NavPoint end = navmesh.Nearest(goal, 2).value();
  RouteSearch search(navmesh);
  for (const double last = battle_.seconds() + most_seconds; battle_.seconds() < last;) {
    const NavPoint at = battle_.BodyOf(kName).at;
    if (Distance(at.position, end.position) < 0.4F || (done && done())) return true;
    if (battle_.state().outcome.ended) break;
    const Route route = search.Find(at, end, battle_.state().world.overlay, kUnlimitedExpansions);
    const Vec3 corner = route.polys.empty()
                            ? at.position
                            : FirstCorner(navmesh, route.polys, at.position, end.position).position;
    Step(Normalized(Flat(corner - at.position)));
  }
  return false;
}

bool ScriptedPlayer::WaitUntil(const std::function<bool()>& done, double most_seconds) {
  for (const double last = battle_.seconds() + most_seconds; !done(); Step()) {
    if (battle_.seconds() >= last || battle_.state().outcome.ended) return false;
  }
  return true;
}

}  // namespace enfilade

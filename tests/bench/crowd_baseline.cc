#include "tests/bench/crowd_baseline.h"

#include <DetourCrowd.h>

#include "core/base/random.h"
#include "tests/support/detour_mesh.h"

namespace enfilade {
namespace {

Vec3 FromDetour(const float* point) { return {point[0], point[1], point[2]}; }

dtCrowdAgentParams AgentParams(float radius) {
  dtCrowdAgentParams params{};
  params.radius = radius;
  params.height = 1.8F;
  params.maxAcceleration = 8;
  params.maxSpeed = 3.5F;
  params.collisionQueryRange = radius * 12;
  params.pathOptimizationRange = radius * 30;
  params.separationWeight = 2;
  params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                       DT_CROWD_SEPARATION | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
  return params;
}

}  // namespace

CrowdBaseline::CrowdBaseline(const Level& level, std::span<const Vec3> starts)
    : level_(level), mesh_(MakeDetourMesh(level).value()), crowd_(dtAllocCrowd(), dtFreeCrowd) {
  const float radius = level.settings().agent_radius;
  crowd_->init(static_cast<int>(starts.size()), radius, mesh_.get());

  dtObstacleAvoidanceParams avoidance = *crowd_->getObstacleAvoidanceParams(0);
  avoidance.velBias = 0.5F;
  avoidance.adaptiveDivs = 7;
  avoidance.adaptiveRings = 3;
  avoidance.adaptiveDepth = 3;
  crowd_->setObstacleAvoidanceParams(0, &avoidance);

  const dtCrowdAgentParams params = AgentParams(radius);
  for (const Vec3& start : starts) crowd_->addAgent(&start.x, &params);
}

void CrowdBaseline::Direct() {
  ++round_;
  for (int i = 0; i < crowd_->getAgentCount(); ++i) {
    const dtCrowdAgent& agent = *crowd_->getAgent(i);
    const Vec3 here = FromDetour(agent.npos);
    const bool idle = agent.targetState == DT_CROWDAGENT_TARGET_NONE ||
                      agent.targetState == DT_CROWDAGENT_TARGET_FAILED;
    if (!idle && FlatDistance(here, FromDetour(agent.targetPos)) > 1) continue;

    const Vec3 wish = here + Lift(Random(0, i, round_, "crowd").Direction() * 15.0F);
    const std::optional<NavPoint> ground = level_.navmesh().Nearest(wish, 2, 0);
    if (!ground) continue;
    dtPolyRef polygon = 0;
    Vec3 goal;
    crowd_->getNavMeshQuery()->findNearestPoly(&ground->position.x, crowd_->getQueryExtents(),
                                               crowd_->getFilter(0), &polygon, &goal.x);
    if (polygon != 0) crowd_->requestMoveTarget(i, polygon, &goal.x);
  }
}

void CrowdBaseline::Update(float seconds) { crowd_->update(seconds, nullptr); }

double CrowdBaseline::MeanSpeed() const {
  double sum = 0;
  for (int i = 0; i < crowd_->getAgentCount(); ++i)
    sum += Length(FromDetour(crowd_->getAgent(i)->vel));
  return sum / crowd_->getAgentCount();
}

}  // namespace enfilade

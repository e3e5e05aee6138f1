// What `bake`, `query` and the level service say about a level.
#pragma once

#include <vector>

#include "core/level/import/import.h"
#include "core/level/level.h"
#include "core/level/links.h"
#include "core/level/nav/route_search.h"
#include "enfilade/v1/level_report.pb.h"

namespace enfilade {

// For a dry run.
v1::BakeReport ReportOn(const ImportedMesh& imported);

// `imported` gives what the bake does not know; its mesh is not looked at.
v1::BakeReport ReportOn(const Level& level, const ImportedMesh& imported);

// Points count from the mesh's origin, both in these questions and in their answers.
// The ends snap to the navmesh within 2 m. The search has no limit.
v1::PathAnswer AnswerPath(const Level& level, RouteSearch& search, Vec3 from, Vec3 to,
                          const std::vector<Link>& links = {}, const NavOverlay& blockers = {});

// Between exactly these points: nothing is added for eye height.
v1::SightAnswer AnswerSight(const Level& level, Vec3 from, Vec3 to,
                            const NavOverlay& blockers = {});

// From a source to a listener.
v1::SoundAnswer AnswerSound(const Level& level, Vec3 from, Vec3 to, const NavOverlay& blockers,
                            const AcousticRules& acoustics);

// `origin` is added to their positions.
v1::RegionInfo DescribeRegion(const Region& region, glm::dvec3 origin = glm::dvec3(0));
v1::OpeningInfo DescribeOpening(const Opening& opening, glm::dvec3 origin = glm::dvec3(0));

}  // namespace enfilade

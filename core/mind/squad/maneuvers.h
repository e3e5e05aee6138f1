// The manoeuvres and formations that the planner can choose. Each kind has a file of its own.
#pragma once

#include <optional>

#include "core/mind/squad/team.h"

namespace enfilade {

// Combat plans: choosing among advance, pull-back, fix and flank, firefight and envelopment.

// The nearest enemy of whom the leader has fresh news, or null.
const Contact* EnemyToPlanOn(const Soldier& leader);

bool IsCombatPlan(const Plan& plan);

// Runs one turn of the present manoeuvre, and begins another if one is called for.
void PlanCombat(const Team& team, const Contact* enemy);

// Bounding overwatch, forwards or back: two elements leapfrog along a route, and each moves only
// while the other is placed to cover it.

// `plan` must have its manoeuvre, reason and threat. Returns false if no way leads to the goal.
bool BeginBounds(const Team& team, Plan plan, NavPoint goal);

// Runs one turn of the bounds, and ends the plan at the end of the route.
void ContinueBounds(const Team& team);

// Fix and flank: one element keeps an enemy's head down, while the other goes round to his side.

// Returns false if there is no place at his side with a safe enough way to it.
bool BeginFlanking(const Team& team, const Contact& enemy);

void ContinueFlanking(const Team& team);

// A firefight: while the enemy is on one front, members fight from posts, come up together and
// cover each other's moves. It runs beneath the other manoeuvres, and writes only FireOrders.
void GiveFireOrders(const Team& team);

// Envelopment: in a firefight between equals, one element goes round the enemy's flank.

// Returns false unless the forecast favours it.
bool BeginEnvelopment(const Team& team);
void ContinueEnvelopment(const Team& team);

// Clearing a room: the squad gathers beside the way in, opens it, looks in, throws a grenade if an
// enemy is there, enters together, and checks what it could not see.

// Begins on the next room that the squad has to clear, and returns false if there is none.
// `just_cleared` is a room that its faction has not yet been told of.
bool BeginNextRoom(const Team& team, RegionId just_cleared = kNoRegion);

// `plan` must have its manoeuvre, its reason, and the room and the ways of its drill.
void BeginDrill(const Team& team, Plan plan);
void ContinueDrill(const Team& team);

// Tells the faction that the room is clear, and with it those that no enemy can have got into.
void MarkRoomClear(const Team& team, RegionId room);

// The freshest enemy whom the leader believes to be in the room, or null.
const Contact* EnemyIn(const Soldier& leader, RegionId room);

// Where a squad's members stand out of combat.

// Single file in the leader's footsteps while it moves, or a broad wedge if it expects an enemy;
// and a wedge behind it when it halts.
void KeepFormation(const Team& team, float spacing_meters);

// Posts around the leader's zone, each watching a sector. With a threat, the sectors face it.
void PostGuards(const Team& team, std::optional<Vec3> threat);

}  // namespace enfilade

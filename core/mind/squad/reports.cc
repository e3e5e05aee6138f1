#include "core/mind/squad/reports.h"

#include <algorithm>

#include "core/base/system/prefetch.h"

namespace enfilade {
namespace {

// The most new reports that a squad makes in one turn. Deaths are reported even beyond that.
constexpr int kMostReportsAtOnce = 6;

// One who has its target in sight has time to talk of other enemies only once a second.
bool IsTooBusy(const Rules& rules, Tick now, const Member& member) {
  const Tick turn = now / rules.rate.Period(kSquadSeconds) + 2 * Tick{member.self.slot};
  return member.activity->target.visible && turn % 4 != 0;
}

// One who has nothing else to go on takes a squadmate's word for where the fire is coming from.
void PassOnAlarm(TickRate rate, const Report& report, Tick now, const Member& listener) {
  Beliefs& beliefs = listener.mind->beliefs;
  if (listener.mind->target.track != kNoTrack || now - beliefs.ambushed_tick < rate.Ticks(2))
    return;
  Believe({.kind = PerceptKind::kShotAt,
           .position = report.contact.position,
           .aim_height_meters = report.contact.aim_height_meters,
           .uncertainty_meters = report.contact.error_meters},
          listener.position(), kNoTrack, rate, now, beliefs);
  listener.activity->Wake();
}

void DeliverReport(TickRate rate, const Report& report, Tick now, const Member& listener) {
  if (Distance(listener.position(), report.told_from) > report.range_meters) return;
  Mind& mind = *listener.mind;
  if (report.fallen) {
    const Contact* known = mind.beliefs.Find(report.contact.track);
    if (known != nullptr && known->visible) return;
    mind.beliefs.ForgetAsDead(report.contact.track, now);
    if (report.contact.track == mind.target.track) listener.activity->Wake();
    return;
  }
  if (report.contact.track == kNoTrack) return PassOnAlarm(rate, report, now, listener);
  const bool news =
      BelieveReport(report.contact, listener.position(), mind.target.track, now, mind.beliefs);
  if (!news || mind.target.was_visible) return;
  mind.target.next_evaluation = now;
  listener.activity->Wake();
}

}  // namespace

void ExchangeReports(const Rules& rules, Tick now, std::span<const Member> members,
                     std::vector<Report>& reports) {
  const bool tells_of_death = std::ranges::any_of(reports, &Report::fallen);
  for (const Member& member : members) {
    if (tells_of_death || !IsTooBusy(rules, now, member))
      PrefetchStart(member.mind->beliefs.contacts);
  }
  const size_t first_new = reports.size();
  reports.reserve(first_new + kMostReportsAtOnce);
  const auto tell = [&](const Member& teller, const Contact& contact, bool fallen) {
    const ReportRules& voice = rules.archetypes[teller.mind->archetype].reports;
    if (voice.range_meters == 0) return;
    const auto same = [&](const Report& said) {
      return said.contact.track == contact.track && (said.fallen || !fallen);
    };
    const auto fresh = std::span(reports).subspan(first_new);
    if ((!fallen && fresh.size() >= kMostReportsAtOnce) || std::ranges::any_of(fresh, same)) return;
    reports.push_back(
        {now + voice.delay_ticks, teller.position(), voice.range_meters, contact, fallen});
  };

  for (const Member& member : members) {
    Beliefs& beliefs = member.mind->beliefs;
    for (const Track track : beliefs.fallen) tell(member, {.track = track}, true);
    beliefs.fallen.clear();
    if (member.activity->target.visible) tell(member, member.activity->target, false);
    const bool is_hit_unseen = member.activity->target.track == kNoTrack &&
                               now - beliefs.hurt_tick < rules.rate.Period(kSquadSeconds);
    const Contact* shooter = is_hit_unseen ? beliefs.Disturbance(beliefs.hurt_tick) : nullptr;
    if (shooter != nullptr && shooter->source == Source::kShotAt) tell(member, *shooter, false);
  }
  for (const Member& member : members) {
    if (IsTooBusy(rules, now, member)) continue;
    for (const Contact& contact : member.mind->beliefs.contacts) {
      if (contact.visible) tell(member, contact, false);
    }
  }

  for (const Member& member : members) {
    const bool busy = IsTooBusy(rules, now, member);
    for (const Report& report : reports) {
      if (report.due <= now && (report.fallen || !busy))
        DeliverReport(rules.rate, report, now, member);
    }
  }
  std::erase_if(reports, [&](const Report& report) { return report.due <= now; });
  reports.shrink_to_fit();
}

}  // namespace enfilade

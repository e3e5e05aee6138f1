// One weapon that a character carries, and its rounds.
#pragma once

#include <cstdint>

#include "core/base/fields.h"
#include "core/base/ids.h"

namespace enfilade {

struct Magazine {
  static constexpr int kEndless = -1;

  WeaponId weapon = 0;
  WeaponSkillId skill = kNoWeaponSkillIndex;  // How the AI fires it.
  int loaded = 0;
  int reserve = kEndless;

  bool endless() const { return reserve == kEndless; }
  // With no round left to fire or to load.
  bool spent() const { return loaded == 0 && reserve == 0; }

  ENFILADE_FIELDS(Magazine, (1, weapon), (2, loaded), (3, reserve), (4, skill));
};

}  // namespace enfilade

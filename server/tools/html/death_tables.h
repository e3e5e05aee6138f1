// The account of deaths, as tables for a web page.
#pragma once

#include <string>
#include <vector>

#include "enfilade/v1/death_accounts.pb.h"

namespace enfilade {

struct DeathColumn {
  std::string heading;
  const v1::DeathAccount* account;
};

// A table for each aspect of the deaths, side by side. Nothing if there are no columns.
std::string DeathTables(const std::vector<DeathColumn>& columns);

}  // namespace enfilade

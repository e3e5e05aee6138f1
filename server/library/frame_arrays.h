// A match's characters and events as C's arrays, which are used again.
#pragma once

#include <vector>

#include "server/library/enfilade.h"

namespace enfilade {

class Match;

class FrameArrays {
 public:
  // The result points into these arrays and into the match, and lasts until either changes.
  enfilade_frame Fill(const Match& match);

 private:
  // These only grow. A frame has their first items.
  std::vector<enfilade_character> characters_;
  std::vector<enfilade_event> events_ = std::vector<enfilade_event>(256);
};

}  // namespace enfilade

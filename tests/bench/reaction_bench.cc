// How soon a soldier reacts, in simulated seconds. docs/performance.md gives the method.
#include <absl/strings/str_format.h>

#include "tests/support/reactions.h"

int main() {
  using enfilade::Occupation;
  constexpr int kSeeds = 90;
  for (const int hertz : {10, 30, 128}) {
    absl::PrintF("%3d Hz                 idle   duel  crowd\n", hertz);
    for (const enfilade::Reaction& reaction : enfilade::kReactions) {
      absl::PrintF("  %-18s", reaction.name);
      for (const Occupation occupation : {Occupation::kIdle, Occupation::kDuel, Occupation::kCrowd})
        absl::PrintF(" %6.2f", MeanSeconds(reaction, occupation, hertz, kSeeds));
      absl::PrintF("\n");
    }
  }
}

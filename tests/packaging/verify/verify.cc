// verify FILE does what `enfilade replay FILE --verify` does, and prints the ticks and the hash.
#include <iostream>

#include "core/api/resimulation.h"
#include "core/base/status.h"
#include "core/io/load/start.h"

namespace enfilade {
namespace {

absl::Status VerifyFile(const std::string& path) {
  ASSIGN_OR_RETURN(const auto recording, LoadRecording({.input = path}));
  ASSIGN_OR_RETURN(const auto resimulation, Resimulation::Of(recording));
  SerialExecutor executor;
  ASSIGN_OR_RETURN(const v1::Verification result, resimulation->Verify(executor, nullptr));
  if (result.has_first_difference()) return absl::DataLossError(result.difference());
  std::cout << result.ticks() << ' ' << result.hash() << '\n';
  return absl::OkStatus();
}

}  // namespace
}  // namespace enfilade

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const absl::Status status = enfilade::VerifyFile(argv[1]);
  if (!status.ok()) std::cerr << status << '\n';
  return status.ok() ? 0 : 1;
}

#include "core/base/system/executor.h"

namespace enfilade {

void SerialExecutor::Run(int count, Job job) {
  for (int index = 0; index < count; ++index) job(index, 0);
}

}  // namespace enfilade

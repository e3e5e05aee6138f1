// Loads what matches play.
#pragma once

#include <string>

#include "core/io/load/start.h"
#include "server/host/control.h"

namespace enfilade {

MatchContent ContentOf(Start start);

// The folder of the served input, or the working directory for a built-in one.
std::string DefaultContentFolder(const std::string& input);

// For requests from the network, which reach only the files under `content_folder`.
ContentLoader NetworkContentLoader(ContentFolder content_folder, std::string cache_dir);

}  // namespace enfilade

enfilade_library(plan plan PUBLIC enfilade_level enfilade_proto)

find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

enfilade_test(base core/base LIBRARIES enfilade_base)
enfilade_test(defs core/defs LIBRARIES enfilade_defs enfilade_content)

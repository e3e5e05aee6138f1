# scripts/checks/arm64.py builds this against an installation that has no programs.
cmake_minimum_required(VERSION 3.25)
project(verify LANGUAGES CXX)

find_package(Enfilade 0.1 REQUIRED COMPONENTS core)

add_executable(verify verify.cc)
target_link_libraries(verify PRIVATE Enfilade::core)

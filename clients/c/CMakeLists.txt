# A project of its own, which knows Enfilade only as an installed package.
cmake_minimum_required(VERSION 3.25)
project(host_game LANGUAGES C)

find_package(Enfilade 0.1 REQUIRED COMPONENTS library)

add_executable(host_game host_game.c)
target_link_libraries(host_game PRIVATE Enfilade::library)

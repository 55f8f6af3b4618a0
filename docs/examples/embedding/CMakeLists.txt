cmake_minimum_required(VERSION 3.21)
project(inspect LANGUAGES C)

find_package(etwkit 1.0 REQUIRED COMPONENTS static)

add_executable(inspect inspect.c)
target_link_libraries(inspect PRIVATE etwkit::static)

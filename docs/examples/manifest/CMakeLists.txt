# A program that writes an event. To build it for Windows on Linux, with etwkit under PREFIX:
#
#     cmake -B build -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc \
#         -DCMAKE_MODULE_PATH=PREFIX/lib/cmake/etwkit
#
# Built for Linux, the same source writes nothing.
cmake_minimum_required(VERSION 3.21)
project(greeter C)

include(etwkit-mc)

add_executable(greeter greeter.c)
etwkit_compile_manifest(greeter greeter.man)

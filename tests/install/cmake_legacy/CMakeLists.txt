# As OpenCV asks for NVIDIA's NPP by default: no word of pixmill.
cmake_minimum_required(VERSION 3.18)
project(client C)
find_package(CUDA REQUIRED)
include_directories(${CUDA_INCLUDE_DIRS})
add_executable(client ../client.c)
target_link_libraries(client ${CUDA_nppial_LIBRARY} ${CUDA_nppc_LIBRARY})

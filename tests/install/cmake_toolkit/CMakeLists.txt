# As written for NVIDIA's NPP: no word of pixmill.
cmake_minimum_required(VERSION 3.18)
project(client C)
find_package(CUDAToolkit REQUIRED)
add_executable(client ../client.c)
target_link_libraries(client CUDA::nppif CUDA::nppial CUDA::nppc)

"""What C, C++ and CUDA get from the catalogue."""

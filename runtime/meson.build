runtime_includes = include_directories('.')
configure_file(output: 'version.h', configuration: {'PIXMILL_VERSION': '"@0@"'.format(meson.project_version())})
runtime_sources = files(
  'core/aperture.cpp',
  'core/bordered.cpp',
  'core/convention.cpp',
  'core/edition.cpp',
  'core/frames.cpp',
  'core/operands.cpp',
  'core/status.cpp',
  'core/stream.cpp',
  'cpu/channel_arrays.cpp',
  'cpu/parallel.cpp',
  'cpu/pool.cpp',
  'cpu/prefetch.cpp',
  'cpu/row_window.cpp',
  'cpu/runs.cpp',
  'cpu/shuffle.cpp',
  'cpu/thread_count.cpp',
  'cpu/vectors.cpp',
  'fusion/compiler.cpp',
  'fusion/cost.cpp',
  'fusion/disk_cache.cpp',
  'fusion/headers.cpp',
  'fusion/kernels.cpp',
  'fusion/pipelines.cpp',
  'fusion/plan.cpp',
  'fusion/recording.cpp',
  'fusion/schedule.cpp',
  'fusion/scope.cpp',
  'fusion/source.cpp',
  'ops/colour/demosaic/job.cpp',
  'ops/geometry/homography.cpp',
  'ops/geometry/warp_plan.cpp',
  'ops/regions/contours/walk.cpp',
  'ops/support/batch.cpp',
  'ops/support/frame_arrays.cpp',
  'ops/support/memory.cpp',
  'skeletons/map/cpu.cpp',
  'skeletons/pixels/job.cpp',
  'skeletons/pixels/odd_sizes.cpp',
  'skeletons/pixels/strip.cpp',
  'skeletons/reduce/job.cpp',
  'skeletons/resize/area_sums.cpp',
)
gpu_sources = files(
  has_cuda ? ['core/gpu_cuda.cpp', 'gpu/head_start.cpp', 'gpu/loaded_code.cu', 'gpu/upload.cu'] : 'core/gpu_absent.cpp',
)
runtime_dependencies = [dependency('threads'), dependency('dl')]

# Without contraction, and with fma written out, both back ends round alike.
runtime_cpp_args = ['-DPIXMILL_NO_CUDA_HEADERS', '-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math']
# For vectorised running sums. It needs no OpenMP library.
runtime_cpp_args += '-fopenmp-simd'
# These shorten the build and the library. Loops stay aligned, and the CPU reorders for itself.
lean_args = meson.get_compiler('cpp').get_id() != 'gcc' ? [] : [
  '--param=ggc-min-heapsize=500000',
  '-fno-schedule-insns2',
  '-falign-functions=1',
  '-falign-jumps=1',
]
runtime_cpp_args += lean_args

if has_cuda
  runtime_cuda_args = cuda_arch_args + [
    '-std=c++20',
    '--expt-relaxed-constexpr',
    '--fmad=false',
    meson.get_compiler('cuda').version().version_compare('>=12.8') ? '--compress-mode=size' : '-Xfatbin=-compress-all',
    '-Xcompiler=' + ','.join(['-fvisibility=hidden', '-ffp-contract=off'] + lean_args),
  ]
  runtime_cpp_args += '-DPIXMILL_CUDA'
  configure_file(output: 'built_code.h', configuration: {'PIXMILL_ARCHITECTURES': ', '.join(cuda_arch_numbers)})
  # Static, so that the library loads on a machine with no CUDA at all.
  cudart = dependency('cuda', static: true, include_type: 'system')
  runtime_dependencies += cudart
endif

# Meson otherwise leaves the standard library's assertions in a release, and
# a parent project's debug build would compile the kernels with -G.
runtime_options = ['b_ndebug=if-release'] + (meson.is_subproject() ? ['cpp_std=c++20', 'optimization=3', 'debug=false'] : [])

# One unit: these files are small, so most of their time would go on reading the same headers again.
runtime = static_library(
  'runtime',
  runtime_sources,
  generated_headers,
  include_directories: [public_includes, runtime_includes],
  cpp_args: runtime_cpp_args,
  dependencies: runtime_dependencies,
  gnu_symbol_visibility: 'inlineshidden',
  pic: true,
  override_options: runtime_options + ['unity=on', 'unity_size=100'],
)

# The fuser itself writes the kernels of pipelines of calls, so a program must run it here.
built_kernels = []
if has_cuda and kernel_printer_sources.length() > 0
  if not meson.can_run_host_binaries()
    error('A pipeline of calls is planned by a program for the host, so this cross build needs an exe_wrapper.')
  endif
  kernel_printer = executable(
    'print_kernels',
    kernel_printer_sources,
    embedded_source,
    generated_headers,
    'core/gpu_absent.cpp',
    link_with: runtime,
    include_directories: [public_includes, runtime_includes],
    cpp_args: '-DPIXMILL_NO_CUDA_HEADERS',
    dependencies: runtime_dependencies,
    override_options: runtime_options + ['optimization=0'],
    build_by_default: false,
  )
  built_kernels = custom_target(output: 'built_kernels.hpp', command: kernel_printer, capture: true)
endif

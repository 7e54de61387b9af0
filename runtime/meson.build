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
  'cpu/parallel.cpp',
  'cpu/runs.cpp',
  'ops/colour/demosaic/job.cpp',
  'ops/geometry/homography.cpp',
  'ops/geometry/warp_plan.cpp',
  'ops/regions/contours/walk.cpp',
  'ops/support/batch.cpp',
  'ops/support/frame_arrays.cpp',
  'ops/support/memory.cpp',
  'skeletons/pixels/cpu.cpp',
  'skeletons/pixels/job.cpp',
  'skeletons/pixels/odd_sizes.cpp',
  'skeletons/reduce/job.cpp',
  has_cuda ? ['core/gpu_cuda.cpp', 'gpu/upload.cu'] : 'core/gpu_absent.cpp',
)
runtime_dependencies = [dependency('threads')]

# Without contraction, and with fma written out, both back ends round alike.
runtime_cpp_args = ['-DPIXMILL_NO_CUDA_HEADERS', '-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math']

if has_cuda
  cuda_archs = get_option('gpu_arch')
  nvidia_smi = find_program('nvidia-smi', required: false)
  if cuda_archs.length() == 0 and nvidia_smi.found()
    answer = run_command(nvidia_smi, '--query-gpu=compute_cap', '--format=csv,noheader', check: false)
    foreach arch : answer.returncode() == 0 ? answer.stdout().replace('.', '').split() : []
      cuda_archs += arch in cuda_archs ? [] : arch
    endforeach
  endif
  if cuda_archs.length() == 0
    cuda_archs = ['90']
  endif

  cuda_arch_args = []
  foreach arch : cuda_archs
    cuda_arch_args += f'-gencode=arch=compute_@arch@,code=sm_@arch@'
  endforeach
  # PTX for the last one lets newer GPUs run the library too.
  cuda_arch_args += '-gencode=arch=compute_@0@,code=compute_@0@'.format(cuda_archs[-1])

  runtime_cuda_args = cuda_arch_args + [
    '-std=c++20',
    '--expt-relaxed-constexpr',
    '--fmad=false',
    '--compress-mode=size',
    '-Xcompiler=-fvisibility=hidden,-ffp-contract=off',
  ]
  runtime_cpp_args += '-DPIXMILL_CUDA'
  # Static, so that the library loads on a machine with no CUDA at all.
  cudart = dependency('cuda', static: true, include_type: 'system')
  runtime_dependencies += cudart
endif

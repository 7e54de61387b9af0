executable(
  'bench',
  'batches.cpp',
  'main.cpp',
  'measure.cpp',
  'tensors.cpp',
  has_cuda ? 'gpu_timer.cu' : [],
  include_directories: public_includes,
  kwargs: has_cuda ? {'cuda_args': cuda_arch_args} : {},
  dependencies: [
    harness_dep,
    dependency('benchmark', required: get_option('tests'), include_type: 'system', disabler: true),
  ],
  link_language: 'cpp',
  build_rpath: '$ORIGIN/..',
  override_options: ['optimization=1'],
  build_by_default: false,
)

gtest = dependency('gtest', required: get_option('tests'), include_type: 'system', disabler: true)

harness_base = declare_dependency(
  include_directories: ['.', public_includes],
  sources: generated_headers,
  compile_args: ['-ffp-contract=off', has_cuda ? '-DPIXMILL_CUDA' : '-DPIXMILL_NO_CUDA_HEADERS'],
  dependencies: [dependency('dl'), runtime_dependencies],
)

# The rows are apart from the harness and the checks, which thus serve a build of any specs.
rows = static_library('rows', generated_rows, dependencies: harness_base, build_by_default: false)

# Whole, because nothing refers to the families: they add themselves.
harness_dep = declare_dependency(
  dependencies: harness_base,
  link_with: rows,
  link_whole: static_library(
    'harness',
    'families/colour/colour.cpp',
    'families/colour/colour_batch.cpp',
    'families/colour/colour_cube.cpp',
    'families/colour/cubic_curve.cpp',
    'families/colour/demosaic.cpp',
    'families/colour/palette.cpp',
    'families/colour/plain_curves.cpp',
    'families/filters/blur.cpp',
    'families/filters/canny.cpp',
    'families/filters/convolution.cpp',
    'families/filters/denoise.cpp',
    'families/filters/fixed_filters.cpp',
    'families/filters/pyramid.cpp',
    'families/footprint.cpp',
    'families/geometry/mirror.cpp',
    'families/geometry/resize.cpp',
    'families/geometry/warp.cpp',
    'families/morphology/min_max.cpp',
    'families/pointwise/alpha.cpp',
    'families/pointwise/arithmetic.cpp',
    'families/pointwise/pointwise.cpp',
    'families/statistics/counts.cpp',
    'families/statistics/extrema.cpp',
    'families/statistics/histograms.cpp',
    'families/statistics/integral.cpp',
    'families/statistics/matching.cpp',
    'families/statistics/measures.cpp',
    'families/statistics/quality.cpp',
    'families/statistics/reductions.cpp',
    'families/statistics/similarity.cpp',
    'families/tensors/pipeline.cpp',
    'families/windows.cpp',
    'harness/array.cpp',
    'harness/backend.cpp',
    'harness/case.cpp',
    'harness/draft.cpp',
    'harness/stages.cpp',
    'harness/staged.cpp',
    has_cuda ? 'harness/device_memory.cpp' : [],
    dependencies: harness_base,
    override_options: ['optimization=2'],
    build_by_default: false,
  ),
)

checks = static_library(
  'checks',
  'matrix/chain.cpp',
  'matrix/compare.cpp',
  'matrix/main.cpp',
  'matrix/odd_sizes.cpp',
  'matrix/promises.cpp',
  'matrix/recorded.cpp',
  'matrix/refusals.cpp',
  'matrix/results.cpp',
  'matrix/steps.cpp',
  cpp_args: '-DRECORDED_FOLDER="@0@"'.format(meson.current_source_dir() / 'recorded'),
  dependencies: [harness_base, gtest],
  override_options: ['optimization=1'],
  build_by_default: false,
)

matrix = executable(
  'matrix',
  link_whole: checks,
  dependencies: [harness_dep, gtest],
  build_rpath: '$ORIGIN/..',
  build_by_default: false,
)
test('matrix', matrix, args: '--gtest_brief', depends: libpixmill, protocol: 'gtest', timeout: 0)

# These call functions by name, so they need all of them.
if get_option('only').length() == 0
  library_tests = executable(
    'library_tests',
    'library/filters_test.cpp',
    'library/geometry_test.cpp',
    'library/image_copies_test.cpp',
    'library/image_operations_test.cpp',
    'library/image_test.cpp',
    'library/pointwise_test.cpp',
    'library/reduction_test.cpp',
    'library/statistics_test.cpp',
    'library/support_test.cpp',
    'library/tensors_test.cpp',
    'library/transforms_test.cpp',
    'matrix/compare.cpp',
    cpp_args: has_cuda ? '-DPIXMILL_CUDA' : '-DPIXMILL_NO_CUDA_HEADERS',
    dependencies: [
      pixmill_dep,
      harness_dep,
      dependency('gtest', main: true, required: get_option('tests'), include_type: 'system', disabler: true),
    ],
    override_options: ['optimization=0'],
    build_by_default: false,
  )
  test('library', library_tests, args: '--gtest_brief', protocol: 'gtest')
endif

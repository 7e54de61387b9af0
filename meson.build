project(
  'pixmill',
  'c',
  'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.10',
  default_options: ['buildtype=release', 'c_std=c99', 'cpp_std=c++20', 'warning_level=2'],
)

subdir('toolkit')
subdir('generated')
subdir('runtime')

libpixmill = both_libraries(
  'pixmill',
  gpu_sources,
  generated_sources,
  embedded_source,
  generated_headers,
  built_kernels,
  link_whole: runtime,
  include_directories: [public_includes, runtime_includes],
  cpp_args: runtime_cpp_args,
  kwargs: has_cuda ? {'cuda_args': runtime_cuda_args} : {},
  dependencies: runtime_dependencies,
  gnu_symbol_visibility: 'inlineshidden',
  link_language: 'cpp',
  # The pool's threads outlive a dlclose(), so their code must too.
  link_args: ['-Wl,--version-script=' + exports_map.full_path(), '-Wl,-Bsymbolic-functions', '-Wl,-z,nodelete'],
  link_depends: exports_map,
  soversion: 0,
  override_options: runtime_options,
  install: true,
)

pixmill_dep = declare_dependency(
  link_with: libpixmill.get_shared_lib(),
  include_directories: public_includes,
  sources: generated_headers,
)
meson.override_dependency('pixmill', pixmill_dep)

subdir('packaging/editions')
if not get_option('wheel')
  subdir('packaging')
endif

if not meson.is_subproject()
  subdir('python/pixmill')
endif

if not meson.is_subproject() and not get_option('wheel')
  subdir('examples')
  subdir('tests')
  subdir('bench')
endif

summary({'CPU': true} + cuda_summary, section: 'Back ends', bool_yn: true)

stb = dependency('stb', required: false, include_type: 'system')

executable(
  'demo',
  'demo/demo.c',
  'demo/picture.c',
  c_args: stb.found() ? '-DHAS_STB' : [],
  dependencies: [
    pixmill_dep,
    stb,
    dependency('libpng', required: false, disabler: true, include_type: 'system'),
    meson.get_compiler('c').find_library('m'),
  ],
  build_by_default: false,
)

executable('nv12_scale', 'nv12_scale.c', dependencies: pixmill_dep, build_by_default: false)

executable(
  'image_class',
  'image_class.cpp',
  dependencies: pixmill_dep,
  override_options: ['cpp_std=c++17'],
  build_by_default: false,
)

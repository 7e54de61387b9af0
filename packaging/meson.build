# Everything goes under pixmill's own names and folders, so nothing can overwrite a CUDA Toolkit.

install_subdir('../include', install_dir: header_folder, strip_directory: true)

pkgconfig = import('pkgconfig')
pkgconfig.generate(
  libpixmill,
  description: 'Image and signal primitives with the interface of NVIDIA NPP',
  subdirs: 'pixmill',
  libraries_private: ['-lstdc++', '-lm'],
  variables: {'nppdir': '${libdir}/pixmill-npp'},
)

# The editions' libraries hold no kernel. Each function calls libpixmill's.
forwarders = {}
foreach name, sources : forwarder_sources
  forwarders += {
    name: static_library(
      'forward_' + name,
      sources,
      generated_headers,
      include_directories: [public_includes, runtime_includes],
      c_args: '-DPIXMILL_NO_CUDA_HEADERS',
      pic: true,
      # Thousands of one-line functions: optimising them would triple their time to compile.
      override_options: ['optimization=0'],
      build_by_default: false,
    ).extract_all_objects(recursive: false),
  }
endforeach

npp_libraries = ['nppc', 'nppial', 'nppicc', 'nppidei', 'nppif', 'nppig', 'nppim', 'nppist', 'nppisu', 'nppitc', 'npps']
libdir = get_option('libdir')
headers_from = get_option('prefix') / header_folder
edition_libraries = []
edition_names = []
foreach line : lists['editions']
  words = line.split()
  edition = words[0]
  folder = libdir / words[1]
  number = edition.replace('.', '')
  name = 'pixmill-npp-' + edition
  macro = '-DPIXMILL_NPP_EDITION=' + number
  edition_names += edition

  map = edition_sources[f'edition_@number@.map']
  library = both_libraries(
    name,
    edition_sources[f'edition_@number@.c'],
    generated_headers,
    objects: [forwarders['all'], forwarders[words[2]]],
    include_directories: [public_includes, runtime_includes],
    c_args: '-DPIXMILL_NO_CUDA_HEADERS',
    link_with: libpixmill.get_shared_lib(),
    link_args: '-Wl,--version-script=' + map.full_path(),
    link_depends: map,
    soversion: 0,
    install: true,
    install_rpath: '$ORIGIN',
  )
  edition_libraries += library.get_shared_lib()
  meson.override_dependency(
    name,
    declare_dependency(
      link_with: library.get_shared_lib(),
      compile_args: macro,
      dependencies: pixmill_dep.partial_dependency(includes: true, sources: true),
    ),
  )
  pkgconfig.generate(
    name: name,
    description: f'pixmill in the place of NVIDIA NPP @edition@',
    subdirs: 'pixmill',
    extra_cflags: macro,
    libraries: ['-L${libdir}', '-l' + name],
    requires_private: 'pixmill',
    variables: {'nppdir': '${libdir}' / words[1]},
  )

  settings = {
    'EDITION': edition,
    'NUMBER': number,
    'HEADERS': import('fs').relative_to(headers_from, get_option('prefix') / folder),
    'LIBRARIES': ' '.join(npp_libraries),
  }
  foreach template, file : {'redirect.cmake.in': 'pixmill.cmake', 'static.ld.in': 'libpixmill-npp.a'}
    configured = configure_file(input: template, output: f'@edition@-@file@', configuration: settings)
    install_data(configured, rename: file, install_dir: folder)
  endforeach

  # A program linked through NVIDIA's names records pixmill's own, so those are in the folder too.
  shared = f'../lib@name@.so.0'
  links = {'libpixmill.so.0': '../libpixmill.so.0', f'lib@name@.so.0': shared}
  links += {'libpixmill.a': '../libpixmill.a', f'lib@name@.a': f'../lib@name@.a'}
  foreach npp : npp_libraries
    links += {
      f'lib@npp@.so': shared,
      f'lib@npp@.so.' + edition.split('.')[0]: shared,
      f'lib@npp@_static.a': 'libpixmill-npp.a',
    }
  endforeach
  foreach link, target : links
    install_symlink(link, pointing_to: target, install_dir: folder)
  endforeach
endforeach

cmake_folder = libdir / 'cmake' / 'pixmill'
configure_file(
  input: 'pixmillConfig.cmake.in',
  output: 'pixmillConfig.cmake',
  configuration: {
    'HEADERS': import('fs').relative_to(headers_from, get_option('prefix') / cmake_folder),
    'EDITIONS': ' '.join(edition_names),
  },
  install_dir: cmake_folder,
)
configure_file(
  input: 'pixmillConfigVersion.cmake.in',
  output: 'pixmillConfigVersion.cmake',
  configuration: {'VERSION': meson.project_version()},
  install_dir: cmake_folder,
)

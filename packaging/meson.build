# Everything goes under pixmill's own names and folders, so nothing can overwrite a CUDA Toolkit.

install_subdir('../include', install_dir: header_folder, strip_directory: true)
install_data('../LICENSE', '../NOTICE', install_dir: get_option('datadir') / 'doc' / 'pixmill')

pkgconfig = import('pkgconfig')
pkgconfig.generate(
  libpixmill,
  description: 'Image and signal primitives with the interface of NVIDIA NPP',
  subdirs: 'pixmill',
  libraries_private: ['-lstdc++', '-lm'],
  variables: {'nppdir': '${libdir}/pixmill-npp'},
)

libdir = get_option('libdir')
headers_from = get_option('prefix') / header_folder
foreach edition, facts : editions
  name = facts['library'].name()
  folder = libdir / facts['folder']
  pkgconfig.generate(
    name: name,
    description: f'pixmill in the place of NVIDIA NPP @edition@',
    subdirs: 'pixmill',
    extra_cflags: facts['macro'],
    libraries: ['-L${libdir}', '-l' + name],
    requires_private: 'pixmill',
    variables: {'nppdir': '${libdir}' / facts['folder']},
  )

  settings = {
    'EDITION': edition,
    'NUMBER': edition.replace('.', ''),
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
      f'lib@npp@.so.' + facts['major']: shared,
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
    'EDITIONS': ' '.join(editions.keys()),
  },
  install_dir: cmake_folder,
)
configure_file(
  input: 'pixmillConfigVersion.cmake.in',
  output: 'pixmillConfigVersion.cmake',
  configuration: {'VERSION': meson.project_version()},
  install_dir: cmake_folder,
)

# Everything goes under pixmill's own names and folders, so nothing can overwrite a CUDA Toolkit.

install_subdir('../include', install_dir: header_folder, strip_directory: true)

import('pkgconfig').generate(
  libpixmill,
  description: 'Image and signal primitives with the interface of NVIDIA NPP',
  subdirs: 'pixmill',
  libraries_private: ['-lstdc++', '-lm'],
  variables: {'nppdir': '${libdir}/pixmill-npp'},
)

cmake_folder = get_option('libdir') / 'cmake' / 'pixmill'
configure_file(
  input: 'pixmillConfig.cmake.in',
  output: 'pixmillConfig.cmake',
  configuration: {
    'HEADERS': import('fs').relative_to(get_option('prefix') / header_folder, get_option('prefix') / cmake_folder),
  },
  install_dir: cmake_folder,
)
configure_file(
  input: 'pixmillConfigVersion.cmake.in',
  output: 'pixmillConfigVersion.cmake',
  configuration: {'VERSION': meson.project_version()},
  install_dir: cmake_folder,
)

# A program linked through NVIDIA's names records pixmill's own, so that is in the folder too.
links = {'libpixmill.so.0': 'libpixmill.so.0'}
foreach name : ['c', 'ial', 'icc', 'idei', 'if', 'ig', 'im', 'ist', 'isu', 'itc', 's']
  links += {
    f'libnpp@name@.so': 'libpixmill.so.0',
    f'libnpp@name@.so.13': 'libpixmill.so.0',
    f'libnpp@name@_static.a': 'libpixmill.a',
  }
endforeach
foreach link, target : links
  install_symlink(link, pointing_to: '../' + target, install_dir: get_option('libdir') / 'pixmill-npp')
endforeach

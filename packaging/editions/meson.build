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
edition_libraries = []
editions = {}
foreach line : lists['editions']
  words = line.split()
  edition = words[0]
  number = edition.replace('.', '')
  name = 'pixmill-npp-' + edition
  macro = '-DPIXMILL_NPP_EDITION=' + number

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
    build_rpath: '$ORIGIN',  # for its copy in the Python package
  )
  edition_libraries += library.get_shared_lib()
  editions += {
    edition: {
      'folder': words[1],
      'library': library.get_shared_lib(),
      'macro': macro,
      'major': edition.split('.')[0],
      'versions': map,
    },
  }
  meson.override_dependency(
    name,
    declare_dependency(
      link_with: library.get_shared_lib(),
      compile_args: macro,
      dependencies: pixmill_dep.partial_dependency(includes: true, sources: true),
    ),
  )
endforeach

if(NOT OSG_BUILD_BENCHMARKS)
    return()
endif()

find_package(benchmark REQUIRED)
osg_add_program(benchmarks osgViewer benchmark::benchmark_main)
# osgViewer registers the window system as it loads.
target_link_options(benchmarks PRIVATE LINKER:--no-as-needed)

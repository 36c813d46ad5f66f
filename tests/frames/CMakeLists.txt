# scripts/compare-frames builds this beside stock. Here it is only kept compiling.
if(OSG_BUILD_BENCHMARKS)
    osg_add_program(frames osgViewer osgAnimation osgParticle)
endif()

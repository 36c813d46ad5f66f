# Where stock OpenSceneGraph is installed, a header that we lack would be found there without a word.
# This folder, searched after ours and before the system's, turns each of stock's headers into an error.
set(OSG_STOCK_GUARD_DIR ${PROJECT_BINARY_DIR}/stock-guard)
file(MAKE_DIRECTORY ${OSG_STOCK_GUARD_DIR})

foreach(system ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
    file(GLOB folders LIST_DIRECTORIES true ${system}/osg ${system}/osg[A-Z]* ${system}/OpenThreads)
    foreach(folder ${folders})
        file(GLOB_RECURSE headers RELATIVE ${system} ${folder}/*)
        foreach(header ${headers})
            if(NOT EXISTS ${OSG_STOCK_GUARD_DIR}/${header})
                file(WRITE ${OSG_STOCK_GUARD_DIR}/${header} "#error \"<${header}> is not part of OSG Composed\"\n")
            endif()
        endforeach()
    endforeach()
endforeach()

#pragma once

#include "support/TemporaryFolder.h"

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>

namespace programs_test
{

inline const char* const triangle = R"(#Ascii Scene
#Version 161
#Generator OpenSceneGraph 3.6.5

osg::Geometry {
  UniqueID 1
  PrimitiveSetList 1 {
    osg::DrawArrays {
      UniqueID 2
      Mode TRIANGLES
      Count 3
    }
  }
  VertexArray TRUE {
    osg::Vec3Array {
      UniqueID 3
      Binding BIND_PER_VERTEX
      vector 3 {
        -1 0 -1
        1 0 -1
        0 0 1
      }
    }
  }
}
)";

/// Runs programs with no display, in a folder that holds triangle.osgt.
struct Programs
{
    Programs() { folder.write("triangle.osgt", triangle); }

    int run(const std::string& command)
    {
        const std::string line = "cd '" + folder.path() + "' && exec >output 2>&1 && unset OSG_OPTIMIZER && " + prefix +
                                 " env -u DISPLAY -u WAYLAND_DISPLAY '" OSG_PROGRAM_FOLDER "'/" + command;
        const int status = std::system(line.c_str());
        output = folder.read("output");
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    void expectOneMessage(const std::string& arguments, const std::string& words)
    {
        EXPECT_EQ(run("osgviewer " + arguments), 1) << arguments;
        EXPECT_EQ(std::ranges::count(output, '\n'), 1) << output;
        EXPECT_NE(output.find(words), std::string::npos) << output;
    }

    test::TemporaryFolder folder;
    std::string prefix; ///< shell words that go before each command
    std::string output;
};

} // namespace programs_test

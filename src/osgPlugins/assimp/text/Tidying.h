#pragma once

// Assimp's readers of text trust a file's counts, and pass over what they do not expect: an indented OBJ file comes out
// empty, and a cut PLY file hangs. So they get a checked copy, in the one spelling that they read well.

#include "osgPlugins/assimp/Job.h"

#include <osg/Matrix>

#include <map>

namespace osgPlugins::models
{
/// What the tidied OBJ file calls its one MTL file, and the faces that are in no group.
constexpr const char* materialLibraryName = "materials.mtl";
constexpr const char* unnamedGroup = "defaultobject";

/// An OBJ file's MTL files, joined.
struct MaterialLibrary
{
    std::string text;
    std::set<std::string> names;
    /// The `-s` and `-o` of maps, which Assimp drops, by the names of the material and the image.
    std::map<std::pair<std::string, std::string>, osg::Matrix> textureMatrices;

    void add(std::string bytes, const std::string& fileName, const Job& job);
};

// These throw ModelError.
std::string tidyObj(std::string bytes, const Job& job, MaterialLibrary& materials);
std::string tidyStl(std::string bytes);
std::string tidyCollada(std::string bytes);
std::string tidyPly(std::string bytes, const Job& job);
std::string tidyGltf(std::string bytes, const Job& job);
} // namespace osgPlugins::models

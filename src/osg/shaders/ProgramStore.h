#pragma once

#include <osg/GLExtensions>

#include <filesystem>

namespace osg::glsl
{
/// The file in which the driver's binary of one program is kept between runs.
///
/// Nothing here is reported: a file that is missing, damaged or from another driver only means that the program is
/// compiled, and so does a folder that cannot be written.
class ProgramStore
{
public:
    /// The recipe is all that goes into the link. The setting is DisplaySettings::getProgramCache().
    ProgramStore(const GLExtensions& gl, const std::string& setting, const std::string& recipe);

    bool isEnabled() const { return !_file.empty(); }
    /// True if the program is now linked.
    bool load(GLuint program) const;
    void save(GLuint program) const;

private:
    const GLExtensions& _gl;
    std::filesystem::path _file;
    std::string _recipe; ///< with the driver's name and version
};
} // namespace osg::glsl

#include "Support.h"

#include "osg/util/WarnOnce.h"

#include <algorithm>
#include <limits>

namespace osg::raster
{
void reportLack(const GLExtensions& gl, const std::string& feature)
{
    const char* profile = gl.isEsProfile ? "OpenGL ES" : gl.isCoreProfile ? "OpenGL core" : "OpenGL compatibility";
    warnOnce(feature + " is ignored: this " + profile + " context lacks it.");
}

GLsizei checkedExtent(const StateAttribute& attribute, double extent)
{
    if (extent >= 0) return GLsizei(std::min<double>(extent, std::numeric_limits<GLsizei>::max()));
    warnOnce(std::string(attribute.className()) + " has a negative width or height, so it is empty.");
    return 0;
}
} // namespace osg::raster

// What osg/GLU passes on to the system's GLU.
#include <osg/GLU>

#ifdef OSG_WITHOUT_GLU
#include "osg/util/WarnOnce.h"
#define FORWARD_TO_GLU(name, ...)
#else
#include <GL/glu.h>
#define FORWARD_TO_GLU(name, ...)                                                                                      \
    if (tessellator) ::name(reinterpret_cast<::GLUtesselator*>(tessellator) __VA_OPT__(, ) __VA_ARGS__)
#endif

namespace osg
{

#ifdef OSG_WITHOUT_GLU
#pragma GCC diagnostic ignored "-Wunused-parameter"

const GLubyte* gluErrorString(GLenum) { return reinterpret_cast<const GLubyte*>("an error of OpenGL or GLU"); }

GLUtesselator* GL_APIENTRY gluNewTess()
{
    warnOnce("osg::gluNewTess cannot make a tessellator: this build has no GLU.");
    return nullptr;
}
#else
const GLubyte* gluErrorString(GLenum error) { return ::gluErrorString(error); }

GLUtesselator* GL_APIENTRY gluNewTess() { return reinterpret_cast<GLUtesselator*>(::gluNewTess()); }
#endif

void GL_APIENTRY gluDeleteTess(GLUtesselator* tessellator) { FORWARD_TO_GLU(gluDeleteTess); }

void GL_APIENTRY gluTessCallback(GLUtesselator* tessellator, GLenum which, _GLUfuncptr callback)
{
    FORWARD_TO_GLU(gluTessCallback, which, callback);
}

void GL_APIENTRY gluTessProperty(GLUtesselator* tessellator, GLenum which, GLdouble value)
{
    FORWARD_TO_GLU(gluTessProperty, which, value);
}

void GL_APIENTRY gluGetTessProperty(GLUtesselator* tessellator, GLenum which, GLdouble* value)
{
    FORWARD_TO_GLU(gluGetTessProperty, which, value);
}

void GL_APIENTRY gluTessNormal(GLUtesselator* tessellator, GLdouble x, GLdouble y, GLdouble z)
{
    FORWARD_TO_GLU(gluTessNormal, x, y, z);
}

void GL_APIENTRY gluTessBeginPolygon(GLUtesselator* tessellator, GLvoid* polygonData)
{
    FORWARD_TO_GLU(gluTessBeginPolygon, polygonData);
}

void GL_APIENTRY gluTessBeginContour(GLUtesselator* tessellator) { FORWARD_TO_GLU(gluTessBeginContour); }

void GL_APIENTRY gluTessVertex(GLUtesselator* tessellator, GLdouble* position, GLvoid* vertexData)
{
    FORWARD_TO_GLU(gluTessVertex, position, vertexData);
}

void GL_APIENTRY gluTessEndContour(GLUtesselator* tessellator) { FORWARD_TO_GLU(gluTessEndContour); }

void GL_APIENTRY gluTessEndPolygon(GLUtesselator* tessellator) { FORWARD_TO_GLU(gluTessEndPolygon); }

} // namespace osg

#undef FORWARD_TO_GLU

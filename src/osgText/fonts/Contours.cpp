#include "Contours.h"

#include <osg/GL>
#include <osg/Vec3d>

#include <GL/glu.h>
#include <deque>

namespace osgText
{
namespace
{
struct Tessellation
{
    std::deque<osg::Vec3d> points; ///< GLU keeps pointers to these
    std::vector<Contour> pieces;

    static void begin(GLenum, Tessellation* self) { self->pieces.emplace_back(); }
    static void vertex(const osg::Vec3d* point, Tessellation* self)
    {
        self->pieces.back().emplace_back(point->x(), point->y());
    }
    static void combine(const GLdouble* at, void**, const GLfloat*, void** result, Tessellation* self)
    {
        *result = &self->points.emplace_back(at[0], at[1], 0.0);
    }
    /// Asking for edge flags makes GLU give separate triangles, not fans and strips.
    static void edgeFlag(GLboolean) {}
};

std::vector<Contour> tessellate(const std::vector<Contour>& contours, GLenum windingRule, bool boundaryOnly)
{
    GLUtesselator* glu = gluNewTess();
    const auto listen = [glu](GLenum event, auto* function) {
        gluTessCallback(glu, event, reinterpret_cast<void (*)()>(function));
    };
    listen(GLU_TESS_BEGIN_DATA, Tessellation::begin);
    listen(GLU_TESS_VERTEX_DATA, Tessellation::vertex);
    listen(GLU_TESS_COMBINE_DATA, Tessellation::combine);
    listen(GLU_TESS_EDGE_FLAG, Tessellation::edgeFlag);
    gluTessProperty(glu, GLU_TESS_WINDING_RULE, windingRule);
    gluTessProperty(glu, GLU_TESS_BOUNDARY_ONLY, boundaryOnly);
    gluTessNormal(glu, 0, 0, 1);

    Tessellation result;
    gluTessBeginPolygon(glu, &result);
    for (const Contour& contour : contours)
    {
        gluTessBeginContour(glu);
        for (const osg::Vec2& corner : contour)
        {
            osg::Vec3d& point = result.points.emplace_back(corner.x(), corner.y(), 0.0);
            gluTessVertex(glu, point.ptr(), &point);
        }
        gluTessEndContour(glu);
    }
    gluTessEndPolygon(glu);
    gluDeleteTess(glu);
    return std::move(result.pieces);
}
} // namespace

std::vector<Contour> boundaryOf(const std::vector<Contour>& contours)
{
    return tessellate(contours, GLU_TESS_WINDING_NONZERO, true);
}

std::vector<osg::Vec2> trianglesInside(const std::vector<Contour>& contours)
{
    std::vector<osg::Vec2> corners;
    for (const Contour& piece : tessellate(contours, GLU_TESS_WINDING_POSITIVE, false))
        corners.insert(corners.end(), piece.begin(), piece.end());
    return corners;
}
} // namespace osgText

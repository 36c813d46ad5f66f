#include "Filling.h"

#ifndef OSG_WITHOUT_GLU

#include <GL/glu.h>
#include <memory>
#include <new>

namespace osgUtil::mesh
{
namespace
{

// GLU passes a pointer for each vertex, and takes null for none.
void* toHandle(Index vertex) { return reinterpret_cast<void*>(std::uintptr_t(vertex) + 1); }
Index fromHandle(const void* handle) { return Index(reinterpret_cast<std::uintptr_t>(handle) - 1); }

struct GluListener
{
    static void begin(GLenum mode, GluListener* self)
    {
        if (mode != GL_TRIANGLES || self->result.pieces.empty()) self->result.pieces.emplace_back();
    }

    static void vertex(void* handle, GluListener* self) { self->result.pieces.back().push_back(fromHandle(handle)); }

    static void combine(const GLdouble* at, void** handles, const GLfloat* weights, void** made, GluListener* self)
    {
        // With only two sources they coincide, as the ends of a closed ring do, and the first serves for both.
        *made = handles[0];
        if (!handles[2]) return;

        Blend& blend = self->result.crossings.emplace_back();
        for (int i = 0; i < 4; ++i)
        {
            blend.from[i] = fromHandle(handles[i] ? handles[i] : handles[0]);
            blend.weights[i] = weights[i];
        }
        *made = toHandle(Index(self->positions.size()));
        self->positions.emplace_back(at[0], at[1], at[2]);
    }

    static void error(GLenum code, GluListener* self) { self->errorCode = code; }

    /// Asking for edge flags makes GLU give separate triangles, not fans and strips.
    static void edgeFlag(GLboolean) {}

    Positions& positions;
    Filling result{};
    GLenum errorCode = 0;
};

} // namespace

Filling fillOutlines(const std::vector<Indices>& outlines, Positions& positions, const FillRule& rule)
{
    const std::unique_ptr<GLUtesselator, decltype(&gluDeleteTess)> owner(gluNewTess(), gluDeleteTess);
    GLUtesselator* glu = owner.get();
    if (!glu) throw std::bad_alloc();
    const auto listen = [glu](GLenum event, auto* function) {
        gluTessCallback(glu, event, reinterpret_cast<void (*)()>(function));
    };
    listen(GLU_TESS_BEGIN_DATA, GluListener::begin);
    listen(GLU_TESS_VERTEX_DATA, GluListener::vertex);
    listen(GLU_TESS_COMBINE_DATA, GluListener::combine);
    listen(GLU_TESS_ERROR_DATA, GluListener::error);
    listen(GLU_TESS_EDGE_FLAG, GluListener::edgeFlag);
    gluTessProperty(glu, GLU_TESS_WINDING_RULE, rule.winding);
    gluTessProperty(glu, GLU_TESS_BOUNDARY_ONLY, rule.boundaryOnly);
    gluTessNormal(glu, rule.normal.x(), rule.normal.y(), rule.normal.z());

    // GLU may read these until the polygon ends, while the listener appends to the others.
    Positions given = positions;
    GluListener listener{positions};
    gluTessBeginPolygon(glu, &listener);
    for (const Indices& outline : outlines)
    {
        gluTessBeginContour(glu);
        for (Index vertex : outline) gluTessVertex(glu, given[vertex].ptr(), toHandle(vertex));
        gluTessEndContour(glu);
    }
    gluTessEndPolygon(glu);

    if (listener.errorCode)
    {
        const auto* text = reinterpret_cast<const char*>(gluErrorString(listener.errorCode));
        throw Refusal{std::string("GLU reports: ") + (text ? text : "an unknown error")};
    }
    return std::move(listener.result);
}

} // namespace osgUtil::mesh

#else

osgUtil::mesh::Filling osgUtil::mesh::fillOutlines(const std::vector<Indices>&, Positions&, const FillRule&)
{
    throw Refusal{"osgUtil was built without GLU"};
}

#endif

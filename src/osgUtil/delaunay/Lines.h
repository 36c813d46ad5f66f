#pragma once

// Reading the lines of a DelaunayConstraint.

#include "Triangulation.h"

#include <osg/Geometry>
#include <osg/PrimitiveAssembly>

namespace osgUtil::delaunay
{

/// Empty unless they are a Vec3Array.
inline std::span<const osg::Vec3> verticesOf(const osg::Geometry& geometry)
{
    const auto* array = dynamic_cast<const osg::Vec3Array*>(geometry.getVertexArray());
    return array ? std::span(array->asVector()) : std::span<const osg::Vec3>();
}

template<class Visit> struct RunVisitor : osg::detail::IndexFunctorBase<RunVisitor<Visit>>
{
    explicit RunVisitor(Visit& action) : visit(action) {}
    template<class At> void assemble(GLenum mode, GLsizei count, At at) { visit(mode, count, at); }
    Visit& visit;
};

/// Calls visit(mode, count, indices) for each run of each primitive set.
template<class Visit> void forEachRun(const osg::Geometry& geometry, Visit visit)
{
    RunVisitor<Visit> visitor(visit);
    for (const osg::ref_ptr<osg::PrimitiveSet>& set : geometry.getPrimitiveSetList())
        if (set) set->accept(visitor);
}

/// Calls visit(from, to) for each segment of a run whose ends exist. Other modes than lines have none.
template<class At, class Visit>
void forEachSegment(GLenum mode, std::size_t count, const At& at, std::size_t vertexCount, Visit visit)
{
    if (count < 2 || (mode != GL_LINES && mode != GL_LINE_STRIP && mode != GL_LINE_LOOP)) return;
    for (std::size_t i = 0; i < (mode == GL_LINE_LOOP ? count : count - 1); i += mode == GL_LINES ? 2 : 1)
    {
        const Index from = at[i], to = at[i + 1 == count ? 0 : i + 1];
        if (from < vertexCount && to < vertexCount) visit(from, to);
    }
}

inline std::vector<Segment> segmentsOf(const osg::Geometry& geometry)
{
    std::vector<Segment> segments;
    forEachRun(geometry, [&, size = verticesOf(geometry).size()](GLenum mode, GLsizei count, const auto& at) {
        forEachSegment(mode, count, at, size, [&](Index from, Index to) { segments.push_back({from, to}); });
    });
    return segments;
}

} // namespace osgUtil::delaunay

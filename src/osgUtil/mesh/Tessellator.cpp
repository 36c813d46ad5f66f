#include <osgUtil/Tessellator>

#include "Running.h"
#include "Storing.h"
#include "Tessellation.h"

#include <osg/observer_ptr>

#include <cmath>
#include <deque>
#include <numeric>

namespace osgUtil
{

/// The outlines given vertex by vertex.
struct Tessellator::Input
{
    std::vector<osg::Vec3*> vertices;
    std::vector<mesh::Indices> outlines;
    std::size_t outlineStart = 0;
    std::deque<osg::Vec3> crossings;
};

/// What it takes to undo the last tessellation of a whole Geometry.
struct Tessellator::Undo
{
    osg::observer_ptr<osg::Geometry> geometry;
    osg::Geometry::PrimitiveSetList result;
    std::vector<std::pair<mesh::Slot, osg::ref_ptr<osg::Array>>> valuesPerSet;
};

Tessellator::Tessellator() : _input(new Input) {}

Tessellator::~Tessellator() = default;

void Tessellator::restoreContours(osg::Geometry& geometry)
{
    // Sets that the application has replaced since are new outlines.
    if (!_undo || _undo->geometry.get() != &geometry || _undo->result != geometry.getPrimitiveSetList() ||
        mesh::countVertices(geometry) < _numberVerts)
        return;

    if (mesh::countVertices(geometry) > _numberVerts)
    {
        mesh::Mesh original;
        original.origins.emplace(_numberVerts);
        std::iota(original.origins->begin(), original.origins->end(), 0);
        mesh::store(geometry, original);
    }
    geometry.setPrimitiveSetList(_Contours);
    for (const auto& [slot, values] : _undo->valuesPerSet) mesh::setArray(geometry, slot, values.get());
}

void Tessellator::retessellatePolygons(osg::Geometry& geometry)
{
    if (geometry.containsDeprecatedData()) geometry.fixDeprecatedData();
    if (_ttype == TESS_TYPE_GEOMETRY) restoreContours(geometry);
    _Contours = geometry.getPrimitiveSetList();
    _numberVerts = mesh::countVertices(geometry);
    _undo.reset();
    if (_ttype == TESS_TYPE_GEOMETRY)
    {
        _undo.reset(new Undo{&geometry, {}, {}});
        for (const mesh::Slot& slot : mesh::slotsOf(geometry))
            if (slot.binding == osg::Array::BIND_PER_PRIMITIVE_SET)
                _undo->valuesPerSet.emplace_back(slot, osg::clone(slot.array));
    }

    const mesh::FillRule rule{GLenum(_wtype), tessNormal, _boundaryOnly};
    mesh::runTool("tessellated", {&geometry}, [&](const osg::Geometry& outlines, mesh::Exposure exposure) {
        return mesh::planTessellation(outlines, exposure, _ttype, rule);
    });
    if (_undo) _undo->result = geometry.getPrimitiveSetList();
}

void Tessellator::beginTessellation() { reset(); }

void Tessellator::beginContour() { _input->outlineStart = _input->vertices.size(); }

void Tessellator::addVertex(osg::Vec3* vertex)
{
    if (vertex && std::isfinite(osg::Vec3d(*vertex).length2()))
        _input->vertices.push_back(vertex);
    else
        OSG_WARN << "Tessellator: a vertex that is null or not finite is left out." << std::endl;
}

void Tessellator::endContour()
{
    mesh::Indices& outline = _input->outlines.emplace_back(_input->vertices.size() - _input->outlineStart);
    std::iota(outline.begin(), outline.end(), mesh::Index(_input->outlineStart));
    beginContour();
}

void Tessellator::endTessellation()
{
    if (_input->outlineStart < _input->vertices.size()) endContour();
    std::vector<osg::Vec3*> vertices = _input->vertices;
    mesh::Positions positions;
    for (const osg::Vec3* vertex : vertices) positions.emplace_back(*vertex);

    mesh::Filling filling;
    try
    {
        filling = mesh::fillOutlines(_input->outlines, positions, {GLenum(_wtype), tessNormal, _boundaryOnly});
    }
    catch (const mesh::Refusal& refusal)
    {
        OSG_WARN << "Tessellator: the outlines are not filled, because " << refusal.cause << '.' << std::endl;
    }

    while (vertices.size() < positions.size())
        vertices.push_back(&_input->crossings.emplace_back(positions[vertices.size()]));
    _primList.clear();
    for (const mesh::Indices& piece : filling.pieces)
    {
        Prim& prim = *_primList.emplace_back(new Prim(_boundaryOnly ? GL_LINE_LOOP : GL_TRIANGLES));
        for (mesh::Index vertex : piece) prim._vertices.push_back(vertices[vertex]);
    }
}

void Tessellator::reset()
{
    _primList.clear();
    *_input = {};
}

} // namespace osgUtil

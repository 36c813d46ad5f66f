#include <osgSim/SphereSegment>

#include "SphereGrid.h"

#include <osg/CullFace>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

namespace osgSim
{
namespace
{
SphereGrid gridOf(const SphereSegment& segment)
{
    float azMin = 0, azMax = 0, elevMin = 0, elevMax = 0;
    segment.getArea(azMin, azMax, elevMin, elevMax);
    const unsigned int density = std::clamp<int>(segment.getDensity(), 1, SphereSegment::MAX_DENSITY);
    return {azMin, azMax, elevMin, elevMax, density, density};
}

osg::ref_ptr<osg::StateSet> makePartState(bool isLit, bool isTranslucent)
{
    osg::ref_ptr<osg::StateSet> state = new osg::StateSet;
    if (!isLit) state->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    if (!isTranslucent) return state;
    state->setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
    state->setMode(GL_BLEND, osg::StateAttribute::ON);
    // Each face is there in both windings, and must be blended only once.
    state->setAttributeAndModes(new osg::CullFace);
    return state;
}

osg::StateSet* partState(bool isLit, bool isTranslucent)
{
    static const osg::ref_ptr<osg::StateSet> states[2][2] = {{makePartState(false, false), makePartState(false, true)},
                                                             {makePartState(true, false), makePartState(true, true)}};
    return states[isLit][isTranslucent].get();
}

osg::ref_ptr<osg::PrimitiveSet> primitivesOf(GLenum mode, const SphereGrid::Indices& indices)
{
    return new osg::DrawElementsUInt(mode, indices.begin(), indices.end());
}

/// The triangles, and then the same ones turned over.
osg::ref_ptr<osg::PrimitiveSet> twoSided(const SphereGrid::Indices& front)
{
    SphereGrid::Indices both = front;
    for (std::size_t i = 0; i < front.size(); i += 3) both.insert(both.end(), {front[i], front[i + 2], front[i + 1]});
    return primitivesOf(GL_TRIANGLES, both);
}
} // namespace

SphereSegment::SphereSegment() : SphereSegment({}, 1, 0, osg::PI_2f, 0, osg::PI_2f, 10) {}

SphereSegment::SphereSegment(const osg::Vec3& centre, float radius, float azMin, float azMax, float elevMin,
                             float elevMax, int density)
    : _centre(centre), _radius(radius), _azMin(azMin), _azMax(azMax), _elevMin(elevMin), _elevMax(elevMax),
      _density(density)
{
    for (osg::ref_ptr<osg::Geometry>& part : _parts)
    {
        part = new osg::Geometry;
        // A sensor's segment often changes in every frame.
        part->setUseDisplayList(false);
    }
    setAllColors({1, 1, 1, 0.5f});
    updatePositions();
    updatePrimitives();
}

SphereSegment::SphereSegment(const osg::Vec3& centre, float radius, const osg::Vec3& vec, float azRange,
                             float elevRange, int density)
    : SphereSegment(centre, radius, 0, 0, 0, 0, density)
{
    setArea(vec, azRange, elevRange);
}

// The parts can be shared, as they are replaced and never edited.
SphereSegment::SphereSegment(const SphereSegment& other, const osg::CopyOp& copyop)
    : osg::Geode(other, copyop), _centre(other._centre), _radius(other._radius), _density(other._density),
      _drawMask(other._drawMask)
{
    other.getArea(_azMin, _azMax, _elevMin, _elevMax);
    std::ranges::copy(other._colors, _colors);
    std::ranges::copy(other._parts, _parts);
}

// The frame before may still be drawing the old one.
osg::Geometry& SphereSegment::renewPart(int part)
{
    dirtyBound();
    return *(_parts[part] = new osg::Geometry(*_parts[part]));
}

void SphereSegment::updatePositions()
{
    const osg::ref_ptr<osg::Vec3Array> normals = gridOf(*this).vertices();
    const osg::ref_ptr<osg::Vec3Array> vertices = new osg::Vec3Array(*normals);
    for (osg::Vec3& vertex : *vertices) vertex = _centre + vertex * _radius;
    (*normals)[SphereGrid::center] = osg::Z_AXIS;
    for (int part = 0; part < PartCount; ++part)
    {
        renewPart(part).setVertexArray(vertices.get());
        _parts[part]->setNormalArray(normals.get(), osg::Array::BIND_PER_VERTEX);
    }
}

void SphereSegment::updatePrimitives()
{
    const SphereGrid grid = gridOf(*this);
    const SphereGrid::Indices outline = grid.outline();
    SphereGrid::Indices spokes, sides;
    for (const unsigned int row : {0u, grid.rows})
        for (const unsigned int column : {0u, grid.columns})
            spokes.insert(spokes.end(), {grid.center, grid.at(column, row)});
    for (std::size_t i = 1; i < outline.size(); ++i)
        sides.insert(sides.end(), {grid.center, outline[i], outline[i - 1]});

    renewPart(SurfacePart).setPrimitiveSetList({twoSided(grid.triangles())});
    renewPart(SpokesPart).setPrimitiveSetList({primitivesOf(GL_LINES, spokes)});
    renewPart(EdgePart).setPrimitiveSetList({primitivesOf(GL_LINE_STRIP, outline)});
    renewPart(SidesPart).setPrimitiveSetList({twoSided(sides)});
}

void SphereSegment::traverse(osg::NodeVisitor& nv)
{
    constexpr DrawMask bitOfPart[PartCount] = {SURFACE, SPOKES, EDGELINE, SIDES};
    for (int part = 0; part < PartCount; ++part)
        if (_drawMask & bitOfPart[part]) _parts[part]->accept(nv);
}

osg::BoundingSphere SphereSegment::computeBound() const
{
    // The parts have no parent to compute theirs, which cull threads must only read.
    for (const auto& part : _parts) part->getBound();
    return {_centre, std::abs(_radius)};
}

void SphereSegment::resizeGLObjectBuffers(unsigned int maxSize)
{
    osg::Geode::resizeGLObjectBuffers(maxSize);
    for (const auto& part : _parts) part->resizeGLObjectBuffers(maxSize);
}

void SphereSegment::releaseGLObjects(osg::State* state) const
{
    osg::Geode::releaseGLObjects(state);
    for (const auto& part : _parts) part->releaseGLObjects(state);
}

void SphereSegment::setCentre(const osg::Vec3& centre)
{
    _centre = centre;
    updatePositions();
}

const osg::Vec3& SphereSegment::getCentre() const { return _centre; }

void SphereSegment::setRadius(float radius)
{
    _radius = radius;
    updatePositions();
}

float SphereSegment::getRadius() const { return _radius; }

void SphereSegment::setArea(float azMin, float azMax, float elevMin, float elevMax)
{
    std::tie(_azMin, _azMax, _elevMin, _elevMax) = std::tie(azMin, azMax, elevMin, elevMax);
    updatePositions();
}

void SphereSegment::getArea(float& azMin, float& azMax, float& elevMin, float& elevMax) const
{
    std::tie(azMin, azMax, elevMin, elevMax) = std::tie(_azMin, _azMax, _elevMin, _elevMax);
}

void SphereSegment::setArea(const osg::Vec3& vec, float azRange, float elevRange)
{
    const float azimuth = std::atan2(vec.x(), vec.y()), elevation = std::atan2(vec.z(), std::hypot(vec.x(), vec.y()));
    setArea(azimuth - azRange / 2, azimuth + azRange / 2, elevation - elevRange / 2, elevation + elevRange / 2);
}

void SphereSegment::getArea(osg::Vec3& vec, float& azRange, float& elevRange) const
{
    vec = directionOf(std::midpoint(_azMin, _azMax), std::midpoint(_elevMin, _elevMax));
    std::tie(azRange, elevRange) = std::pair(_azMax - _azMin, _elevMax - _elevMin);
}

void SphereSegment::setDensity(int density)
{
    _density = density;
    updatePositions();
    updatePrimitives();
}

int SphereSegment::getDensity() const { return _density; }

void SphereSegment::setDrawMask(int mask) { _drawMask = mask; }

void SphereSegment::setColor(Part part, const osg::Vec4& color)
{
    _colors[part] = color;
    renewPart(part).setColorArray(new osg::Vec4Array(1, &color), osg::Array::BIND_OVERALL);
    _parts[part]->setStateSet(partState(part == SurfacePart, color.a() < 1));
}

void SphereSegment::setSurfaceColor(const osg::Vec4& color) { setColor(SurfacePart, color); }

void SphereSegment::setSpokeColor(const osg::Vec4& color) { setColor(SpokesPart, color); }

void SphereSegment::setEdgeLineColor(const osg::Vec4& color) { setColor(EdgePart, color); }

void SphereSegment::setSideColor(const osg::Vec4& color) { setColor(SidesPart, color); }

void SphereSegment::setAllColors(const osg::Vec4& color)
{
    for (const Part part : {SurfacePart, SpokesPart, EdgePart, SidesPart}) setColor(part, color);
}
} // namespace osgSim

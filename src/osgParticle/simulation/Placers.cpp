#include <osgParticle/BoxPlacer>
#include <osgParticle/CompositePlacer>
#include <osgParticle/MultiSegmentPlacer>
#include <osgParticle/PointPlacer>
#include <osgParticle/SectorPlacer>
#include <osgParticle/SegmentPlacer>

#include "ParticleStep.h"

#include <algorithm>

namespace osgParticle
{
namespace
{
float extentOf(const rangef& ends) { return ends.maximum - ends.minimum; }
} // namespace

CenteredPlacer::CenteredPlacer(const CenteredPlacer& other, const osg::CopyOp& copyop)
    : Placer(other, copyop), _center(other._center)
{}

BoxPlacer::BoxPlacer(const BoxPlacer& other, const osg::CopyOp& copyop)
    : CenteredPlacer(other, copyop), _x(other._x), _y(other._y), _z(other._z)
{}

void BoxPlacer::place(Particle* particle) const
{
    // Braces fix the order in which the random numbers are drawn.
    particle->setPosition(getCenter() + osg::Vec3{_x.get_random(), _y.get_random(), _z.get_random()});
}

float BoxPlacer::volume() const { return extentOf(_x) * extentOf(_y) * extentOf(_z); }

SectorPlacer::SectorPlacer(const SectorPlacer& other, const osg::CopyOp& copyop)
    : CenteredPlacer(other, copyop), _radius(other._radius), _phi(other._phi)
{}

void SectorPlacer::place(Particle* particle) const
{
    const float distance = _radius.get_random_sqrtf();
    const float bearing = _phi.get_random();
    particle->setPosition(getCenter() + osg::Vec3(std::cos(bearing), std::sin(bearing), 0) * distance);
}

float SectorPlacer::volume() const { return extentOf(_phi) * _radius.mid() * extentOf(_radius); }

SegmentPlacer::SegmentPlacer(const SegmentPlacer& other, const osg::CopyOp& copyop)
    : Placer(other, copyop), _vertexA(other._vertexA), _vertexB(other._vertexB)
{}

void SegmentPlacer::place(Particle* particle) const { particle->setPosition(rangev3(_vertexA, _vertexB).get_random()); }

float SegmentPlacer::volume() const { return (_vertexA - _vertexB).length(); }

osg::Vec3 SegmentPlacer::getControlPosition() const { return rangev3(_vertexA, _vertexB).mid(); }

MultiSegmentPlacer::MultiSegmentPlacer(const MultiSegmentPlacer& other, const osg::CopyOp& copyop)
    : Placer(other, copyop), _vertices(other._vertices), _distances(other._distances)
{}

void MultiSegmentPlacer::measureFrom(std::size_t first)
{
    _distances.resize(_vertices.size());
    for (std::size_t i = first; i < _vertices.size(); ++i)
        _distances[i] = i == 0 ? 0 : _distances[i - 1] + (_vertices[i] - _vertices[i - 1]).length();
}

void MultiSegmentPlacer::addVertex(const osg::Vec3& vertex)
{
    _vertices.push_back(vertex);
    measureFrom(_vertices.size() - 1);
}

void MultiSegmentPlacer::setVertex(int i, const osg::Vec3& vertex)
{
    if (i < 0 || i >= numVertices()) return;
    _vertices[i] = vertex;
    measureFrom(i);
}

void MultiSegmentPlacer::removeVertex(int i)
{
    if (i < 0 || i >= numVertices()) return;
    _vertices.erase(_vertices.begin() + i);
    measureFrom(i);
}

void MultiSegmentPlacer::place(Particle* particle) const
{
    if (_vertices.size() < 2) return particle->setPosition(getControlPosition());
    const float distance = rangef(0, volume()).get_random();
    const auto end = std::lower_bound(_distances.begin() + 1, _distances.end() - 1, distance) - _distances.begin();
    const float length = _distances[end] - _distances[end - 1];
    const float share = length > 0 ? (distance - _distances[end - 1]) / length : 0;
    particle->setPosition(linearAt(rangev3(_vertices[end - 1], _vertices[end]), share));
}

osg::Vec3 MultiSegmentPlacer::getControlPosition() const { return _vertices.empty() ? osg::Vec3() : _vertices.front(); }

CompositePlacer::CompositePlacer(const CompositePlacer& other, const osg::CopyOp& copyop) : Placer(other, copyop)
{
    for (const osg::ref_ptr<Placer>& part : other._placers) addPlacer(static_cast<Placer*>(copyop(part.get())));
}

void CompositePlacer::addPlacer(Placer* placer)
{
    if (placer) _placers.emplace_back(placer);
}

void CompositePlacer::setPlacer(unsigned int i, Placer* placer)
{
    if (i >= getNumPlacers()) return addPlacer(placer);
    if (placer) _placers[i] = placer;
}

void CompositePlacer::removePlacer(unsigned int i)
{
    if (i < getNumPlacers()) _placers.erase(std::next(_placers.begin(), i));
}

void CompositePlacer::place(Particle* particle) const
{
    float remaining = rangef(0, volume()).get_random();
    for (const osg::ref_ptr<Placer>& part : _placers)
    {
        remaining -= part->volume();
        if (remaining <= 0 || &part == &_placers.back()) return part->place(particle);
    }
}

float CompositePlacer::volume() const
{
    float sum = 0;
    for (const osg::ref_ptr<Placer>& part : _placers) sum += part->volume();
    return sum;
}

osg::Vec3 CompositePlacer::getControlPosition() const
{
    return _placers.empty() ? osg::Vec3() : _placers.front()->getControlPosition();
}
} // namespace osgParticle

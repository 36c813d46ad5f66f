#include "ParticleStep.h"

#include <osgParticle/LinearInterpolator>
#include <osgParticle/ParticleSystem>

#include <typeinfo>

namespace osgParticle
{
namespace
{
bool isStraight(const Interpolator* curve) { return !curve || typeid(*curve) == typeid(LinearInterpolator); }

template<class Value> Value curvedAt(const Interpolator* curve, const range<Value>& ends, float share)
{
    return curve ? curve->interpolate(share, ends) : linearAt(ends, share);
}

/// More than any texture has texels along a side, and few enough that their square fits an int.
constexpr int mostTilesPerSide = 1 << 15;
} // namespace

Particle::Particle() : _si(new LinearInterpolator), _ai(new LinearInterpolator), _ci(new LinearInterpolator) {}

void Particle::setCurve(osg::ref_ptr<Interpolator>& slot, Interpolator* curve)
{
    slot = curve;
    _isLinear = isStraight(_si.get()) && isStraight(_ai.get()) && isStraight(_ci.get());
}

bool Particle::update(double dt, bool onlyTimeStamp) { return advance(dt, onlyTimeStamp); }

void Particle::takeCurvedLookAt(float share)
{
    _current_size = curvedAt(_si.get(), _sr, share);
    _current_alpha = curvedAt(_ai.get(), _ar, share);
    _current_color = curvedAt(_ci.get(), _cr, share);
}

void Particle::takeRandomLook()
{
    _current_size = _sr.get_random();
    _current_alpha = _ar.get_random();
    _current_color = _cr.get_random();
}

void Particle::turn(float dt)
{
    constexpr float fullTurn = 2 * osg::PIf;
    setAngle(_angle + _angul_arvel * dt);
    for (float& angle : _angle._v)
        if (std::abs(angle) > fullTurn) angle = std::fmod(angle, fullTurn);
}

void Particle::setTextureTileRange(int columns, int rows, int first, int last)
{
    constexpr int mostTiles = mostTilesPerSide * mostTilesPerSide;
    columns = std::clamp(columns, 1, mostTilesPerSide);
    rows = std::clamp(rows, 1, mostTilesPerSide);
    _s_tile = 1.0f / columns;
    _t_tile = 1.0f / rows;
    _start_tile = std::clamp(first, 0, mostTiles);
    _end_tile = last < 0 ? columns * rows : std::min(last, mostTiles);
    _cur_tile = -1;
    _isTurnedOrTiled |= columns * rows > 1;
}

int Particle::getTileS() const { return int(std::lround(1 / _s_tile)); }

int Particle::getTileT() const { return int(std::lround(1 / _t_tile)); }

void Particle::showTileAt(float share)
{
    const int count = getNumTiles();
    const int step = share > 0 ? int(double(std::min(share, 1.0f)) * count) : 0;
    const int tile = _start_tile + (count > 0 ? std::min(step, count - 1) : step);
    if (tile == _cur_tile) return;
    _cur_tile = tile;
    _isTurnedOrTiled |= tile != 0;
    const std::div_t place = std::div(tile, getTileS());
    _s_coord = float(place.rem) * _s_tile;
    _t_coord = 1 - float(place.quot + 1) * _t_tile;
}

void Particle::setUpTexCoordsAsPartOfConnectedParticleSystem(ParticleSystem* system)
{
    if (!system || _previousParticle < 0 || _previousParticle >= system->numParticles()) return;
    const Particle& previous = *system->getParticle(_previousParticle);
    const float width = 2 * _sr.minimum;
    _s_coord = previous._s_coord + (width != 0 ? (_position - previous._position).length() / width : 0);
    _t_coord = 0;
    _isTurnedOrTiled = true;
    // Otherwise the first update would go back to the first tile's corner.
    _cur_tile = _start_tile;
}

void Particle::transformPositionVelocity(const osg::Matrix& matrix)
{
    setPosition(_position * matrix);
    setVelocity(osg::Matrix::transform3x3(_velocity, matrix));
}

void Particle::transformPositionVelocity(const osg::Matrix& first, const osg::Matrix& second, float weight)
{
    using osg::Matrix;
    setPosition(linearAt(rangev3(_position * second, _position * first), weight));
    setVelocity(
        linearAt(rangev3(Matrix::transform3x3(_velocity, second), Matrix::transform3x3(_velocity, first)), weight));
}

void Particle::transformAngleVelocity(const osg::Matrix& matrix)
{
    setAngle(_angle * matrix);
    setAngularVelocity(osg::Matrix::transform3x3(_angul_arvel, matrix));
}
} // namespace osgParticle

// One particle's update, where the system's loop can inline it.
#pragma once

#include <osgParticle/Particle>

namespace osgParticle
{
template<class Value> [[gnu::always_inline]] inline Value linearAt(const range<Value>& ends, float share)
{
    return ends.minimum + (ends.maximum - ends.minimum) * share;
}

inline void Particle::takeLookAt(float share)
{
    if (!_isLinear) return takeCurvedLookAt(share);
    _current_size = linearAt(_sr, share);
    _current_alpha = linearAt(_ar, share);
    _current_color = linearAt(_cr, share);
}

[[gnu::always_inline]] inline bool Particle::advance(double dt, bool onlyTimeStamp)
{
    // The look is that of the step's start, so that a particle's first frame shows the very start of its ranges.
    const double age = _t0;
    if (!_mustdie) _t0 += dt;
    if (_mustdie || (age > _lifeTime && _lifeTime > 0))
    {
        _alive = -1;
        return false;
    }

    const float share = _lifeTime > 0 ? float(age) / float(_lifeTime) : 0;
    if (_lifeTime > 0)
        takeLookAt(share);
    else if (age == 0)
        takeRandomLook();

    _prev_pos = _position;
    _position += _velocity * float(dt);
    if (onlyTimeStamp) return true;

    if (_cur_tile != _start_tile || _end_tile != _start_tile) showTileAt(share);
    _prev_angle = _angle;
    if (_angul_arvel.length2() > 0) turn(float(dt));
    return true;
}
} // namespace osgParticle

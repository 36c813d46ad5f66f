#pragma once

#include <osg/Texture2D>

namespace island
{

/// A number in [0, 1) that looks random and is the same on every machine.
float hash(int x, int y);

/// Smooth noise in [0, 1], with each octave twice as fine and half as strong. It repeats after the period, a power of
/// two.
float noise(float x, float y, int octaves, int period = 1 << 20);

/// Repeats. Red and green are two noises; blue and alpha are the slope of the red one.
osg::ref_ptr<osg::Texture2D> makeNoiseTexture();

/// A repeatable series of random numbers.
class Dice
{
public:
    explicit Dice(int seed) : _seed(seed) {}
    float between(float low, float high) { return low + (high - low) * hash(_seed, _throws++); }

    /// Scales each of the sizes by its own number in [-1, 1].
    osg::Vec3 within(const osg::Vec3& size)
    {
        return {between(-size.x(), size.x()), between(-size.y(), size.y()), between(-size.z(), size.z())};
    }

private:
    int _seed, _throws = 0;
};

} // namespace island

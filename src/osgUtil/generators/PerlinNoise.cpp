// Gradient noise, after Perlin, "An Image Synthesizer" (1985). A hash of the lattice point picks each gradient.
#include <osgUtil/PerlinNoise>

#include <osg/Vec2d>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace osgUtil
{
namespace
{

template<std::size_t N> using NoisePoint = std::array<double, N>;

constexpr std::size_t gradientCount = 256;

/// Spread evenly over [-1, 1], the unit circle or the unit sphere.
template<std::size_t N> std::array<NoisePoint<N>, gradientCount> makeGradients()
{
    std::array<NoisePoint<N>, gradientCount> gradients;
    const double goldenAngle = osg::PI * (3 - std::sqrt(5.0));
    for (std::size_t i = 0; i < gradientCount; ++i)
    {
        const double height = (2 * double(i) + 1) / gradientCount - 1, angle = goldenAngle * double(i);
        const double radius = N == 3 ? std::sqrt(1 - height * height) : 1;
        const double components[] = {radius * std::cos(angle), radius * std::sin(angle), height};
        std::copy_n(components + (N == 1 ? 2 : 0), N, gradients[i].begin());
    }
    return gradients;
}

std::uint32_t stirIn(std::uint32_t hash, std::uint32_t value)
{
    constexpr std::uint32_t goldenRatio = 0x9E3779B1;
    hash = (hash + value + 1) * goldenRatio;
    return (hash ^ hash >> 15) * goldenRatio;
}

template<std::size_t N> double gradientNoise(const NoisePoint<N>& point, int period)
{
    static const auto gradients = makeGradients<N>();
    std::array<std::uint32_t, N> cell;
    NoisePoint<N> offset;
    for (std::size_t axis = 0; axis < N; ++axis)
    {
        if (!std::isfinite(point[axis])) return 0;
        const double whole = std::floor(point[axis]), wrapped = std::fmod(whole, period);
        cell[axis] = std::uint32_t(wrapped < 0 ? wrapped + period : wrapped);
        offset[axis] = point[axis] - whole;
    }

    double sum = 0;
    for (unsigned int corner = 0; corner < 1u << N; ++corner)
    {
        std::uint32_t hash = period;
        for (std::size_t axis = 0; axis < N; ++axis) hash = stirIn(hash, (cell[axis] + (corner >> axis & 1)) % period);
        double weight = 1, height = 0;
        for (std::size_t axis = 0; axis < N; ++axis)
        {
            const double step = offset[axis] - (corner >> axis & 1), nearness = 1 - std::abs(step);
            weight *= nearness * nearness * (3 - 2 * nearness);
            height += step * gradients[hash >> 24][axis];
        }
        sum += weight * height;
    }
    return sum;
}

template<std::size_t N> double sumOfOctaves(NoisePoint<N> point, int period, double alpha, double beta, int octaves)
{
    double sum = 0;
    for (int octave = 0; octave < octaves; ++octave)
    {
        sum += gradientNoise(point, period) / std::pow(alpha, octave);
        for (double& coordinate : point) coordinate *= beta;
    }
    return sum;
}

template<class Vector> void normalizeInPlace(double* components)
{
    Vector vector;
    std::copy_n(components, Vector::num_components, vector.ptr());
    vector.normalize();
    std::copy_n(vector.ptr(), Vector::num_components, components);
}

} // namespace

PerlinNoise::PerlinNoise() = default;

void PerlinNoise::SetNoiseFrequency(int frequency) { _period = std::max(frequency, 1); }

double PerlinNoise::noise1(double x) { return gradientNoise<1>({x}, _period); }
double PerlinNoise::noise2(double point[2]) { return gradientNoise<2>({point[0], point[1]}, _period); }
double PerlinNoise::noise3(double point[3]) { return gradientNoise<3>({point[0], point[1], point[2]}, _period); }

double PerlinNoise::PerlinNoise1D(double x, double alpha, double beta, int n)
{
    return sumOfOctaves<1>({x}, _period, alpha, beta, n);
}

double PerlinNoise::PerlinNoise2D(double x, double y, double alpha, double beta, int n)
{
    return sumOfOctaves<2>({x, y}, _period, alpha, beta, n);
}

double PerlinNoise::PerlinNoise3D(double x, double y, double z, double alpha, double beta, int n)
{
    return sumOfOctaves<3>({x, y, z}, _period, alpha, beta, n);
}

void PerlinNoise::normalize2(double vector[2]) { normalizeInPlace<osg::Vec2d>(vector); }
void PerlinNoise::normalize3(double vector[3]) { normalizeInPlace<osg::Vec3d>(vector); }

osg::Image* PerlinNoise::create3DNoiseImage(int size)
{
    auto* image = new osg::Image;
    image->allocateImage(size, size, size, GL_RGBA, GL_UNSIGNED_BYTE);
    unsigned char* byte = image->data();
    for (int z = 0; byte && z < size; ++z)
        for (int y = 0; y < size; ++y)
            for (int x = 0; x < size; ++x)
                for (const int cells : {4, 8, 16, 32})
                {
                    const double scale = double(cells) / size, mean = 256.0 / cells;
                    *byte++ = GLubyte(mean * (1 + gradientNoise<3>({x * scale, y * scale, z * scale}, cells)));
                }
    return image;
}

osg::Texture3D* PerlinNoise::create3DNoiseTexture(int size)
{
    auto* texture = new osg::Texture3D(create3DNoiseImage(size));
    for (const auto axis : {osg::Texture::WRAP_S, osg::Texture::WRAP_T, osg::Texture::WRAP_R})
        texture->setWrap(axis, osg::Texture::REPEAT);
    for (const auto filter : {osg::Texture::MIN_FILTER, osg::Texture::MAG_FILTER})
        texture->setFilter(filter, osg::Texture::LINEAR);
    return texture;
}

osg::Image* create3DNoiseImage(int size) { return PerlinNoise().create3DNoiseImage(size); }
osg::Texture3D* create3DNoiseTexture(int size) { return PerlinNoise().create3DNoiseTexture(size); }

} // namespace osgUtil

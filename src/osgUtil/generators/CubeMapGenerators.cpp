#include <osgUtil/CubeMapGenerator>
#include <osgUtil/HalfWayMapGenerator>
#include <osgUtil/HighlightMapGenerator>
#include <osgUtil/ReflectionMapGenerator>

#include <algorithm>
#include <cmath>

namespace osgUtil
{
namespace
{

/// The inverse of the OpenGL specification's choice of face, for s and t from -1 to 1.
osg::Vec3 directionOnFace(int face, float s, float t)
{
    const osg::Vec3 directions[] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}};
    return directions[face];
}

osg::Vec3 unitDirection(osg::Vec3 direction)
{
    direction.normalize();
    return direction;
}

} // namespace

CubeMapGenerator::CubeMapGenerator(int textureSize) : _faces(6)
{
    const int size = std::max(textureSize, 1);
    for (osg::ref_ptr<osg::Image>& image : _faces)
    {
        image = new osg::Image;
        image->allocateImage(size, size, 1, GL_RGBA, GL_UNSIGNED_BYTE);
        if (image->data()) std::fill_n(image->data(), image->getTotalSizeInBytes(), 0);
    }
}

CubeMapGenerator::CubeMapGenerator(const CubeMapGenerator& other, const osg::CopyOp& copyop) : osg::Referenced(other)
{
    for (const osg::ref_ptr<osg::Image>& image : other._faces) _faces.emplace_back(copyop(image.get()));
}

CubeMapGenerator::~CubeMapGenerator() = default;

osg::Image* CubeMapGenerator::getImage(osg::TextureCubeMap::Face face)
{
    return std::size_t(face) < _faces.size() ? _faces[face].get() : nullptr;
}

const osg::Image* CubeMapGenerator::getImage(osg::TextureCubeMap::Face face) const
{
    return const_cast<CubeMapGenerator*>(this)->getImage(face);
}

void CubeMapGenerator::generateMap(bool zIsUp)
{
    for (int face = 0; face < 6; ++face)
    {
        const int size = _faces[face]->s();
        const auto centred = [size](int texel) { return float(2 * texel - (size - 1)) / float(std::max(size - 1, 1)); };
        for (int row = 0; row < size; ++row)
            for (int column = 0; column < size; ++column)
            {
                const osg::Vec3 d = directionOnFace(face, centred(column), centred(row));
                set_pixel(face, column, row, compute_color(zIsUp ? osg::Vec3(d.x(), -d.z(), d.y()) : d));
            }
        _faces[face]->dirty();
    }
}

void CubeMapGenerator::set_pixel(int face, int column, int row, const osg::Vec4& color)
{
    osg::Image* image = face >= 0 && face < 6 ? _faces[face].get() : nullptr;
    if (!image || column < 0 || column >= image->s() || row < 0 || row >= image->t())
    {
        OSG_WARN << "A cube map has no texel (" << column << ", " << row << ") on face " << face << std::endl;
        return;
    }
    std::transform(color.ptr(), color.ptr() + 4, image->data(column, row),
                   [](float share) { return GLubyte(share > 0 ? std::min(share, 1.0f) * 255 : 0); });
}

osg::Vec4 CubeMapGenerator::vector_to_color(const osg::Vec3& direction)
{
    return {(unitDirection(direction) + osg::Vec3(1, 1, 1)) / 2, 1};
}

HalfWayMapGenerator::HalfWayMapGenerator(const osg::Vec3& lightDirection, int textureSize)
    : CubeMapGenerator(textureSize), _towardsLight(unitDirection(-lightDirection))
{}

HalfWayMapGenerator::HalfWayMapGenerator(const HalfWayMapGenerator& other, const osg::CopyOp& copyop)
    : CubeMapGenerator(other, copyop), _towardsLight(other._towardsLight)
{}

HalfWayMapGenerator::~HalfWayMapGenerator() = default;

osg::Vec4 HalfWayMapGenerator::compute_color(const osg::Vec3& direction) const
{
    return vector_to_color(unitDirection(direction) + _towardsLight);
}

HighlightMapGenerator::HighlightMapGenerator(const osg::Vec3& lightDirection, const osg::Vec4& lightColor,
                                             float specularExponent, int textureSize)
    : CubeMapGenerator(textureSize), _towardsLight(unitDirection(-lightDirection)),
      _color(lightColor.r(), lightColor.g(), lightColor.b()), _exponent(specularExponent)
{}

HighlightMapGenerator::HighlightMapGenerator(const HighlightMapGenerator& other, const osg::CopyOp& copyop)
    : CubeMapGenerator(other, copyop), _towardsLight(other._towardsLight), _color(other._color),
      _exponent(other._exponent)
{}

HighlightMapGenerator::~HighlightMapGenerator() = default;

osg::Vec4 HighlightMapGenerator::compute_color(const osg::Vec3& direction) const
{
    return {_color * std::pow(std::max(unitDirection(direction) * _towardsLight, 0.0f), _exponent), 1};
}

ReflectionMapGenerator::ReflectionMapGenerator(int textureSize) : CubeMapGenerator(textureSize) {}

ReflectionMapGenerator::ReflectionMapGenerator(const ReflectionMapGenerator& other, const osg::CopyOp& copyop)
    : CubeMapGenerator(other, copyop)
{}

ReflectionMapGenerator::~ReflectionMapGenerator() = default;

osg::Vec4 ReflectionMapGenerator::compute_color(const osg::Vec3& direction) const { return vector_to_color(direction); }

} // namespace osgUtil

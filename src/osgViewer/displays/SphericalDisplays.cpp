// The projector is on the z axis, below the sphere's centre. Its lens spreads angles evenly, up to a right angle at the
// nearer edges of the screen.
#include <osgViewer/config/PanoramicSphericalDisplay>
#include <osgViewer/config/SphericalDisplay>

#include "Warping.h"

#include <osg/TextureCubeMap>

#include <algorithm>
#include <cmath>

namespace osgViewer
{
namespace
{

class Projector
{
public:
    Projector(const osg::Vec3& origin, const osg::Vec3& across, const osg::Vec3& up, double radius, double collar)
        : _origin(origin), _across(across), _up(up), _size(across.length(), up.length()),
          _depth(std::sqrt(std::max(0.0, 1 - osg::square(collar / radius))))
    {}

    /// From a place on the screen, whose axes run from 0 to 1, to the point that it lights on a sphere of radius 1.
    osg::Vec3d pointLitBy(const osg::Vec2d& place) const
    {
        osg::Vec2d outward = osg::componentMultiply(place - osg::Vec2d(0.5, 0.5), _size);
        const double angle = std::min(outward.normalize() / pixelsPerRadian(), osg::PI_2);
        const double reach = _depth * std::cos(angle) + std::sqrt(1 - osg::square(_depth * std::sin(angle)));
        outward *= reach * std::sin(angle);
        return {outward.x(), -outward.y(), reach * std::cos(angle) - _depth};
    }

    /// Points in the collar, which no light reaches, go to the rim of the lens.
    osg::Vec2d placeThatLights(const osg::Vec3d& point) const
    {
        osg::Vec2d outward(point.x(), -point.y());
        const double angle = std::min(std::atan2(outward.normalize(), point.z() + _depth), osg::PI_2);
        return osg::componentDivide(outward * (angle * pixelsPerRadian()), _size) + osg::Vec2d(0.5, 0.5);
    }

    bool isOnRim(const osg::Vec3& vertex) const
    {
        return (vertex - vertexAt({0.5, 0.5})).length() > pixelsPerRadian() * osg::PI_2 - 0.01;
    }

    osg::Vec3 vertexAt(const osg::Vec2d& place) const { return _origin + _across * place.x() + _up * place.y(); }

private:
    double pixelsPerRadian() const { return std::min(_size.x(), _size.y()) / osg::PI; }

    osg::Vec3 _origin, _across, _up;
    osg::Vec2d _size;
    double _depth; ///< below the centre, in radii
};

/// nodeAt(u, v), for both from 0 to 1, gives a place on the screen and its texture coordinates.
template<class NodeAt>
osg::Geometry* makeWarpMesh(const Projector& projector, const osg::Image* intensityMap, NodeAt nodeAt)
{
    constexpr unsigned int cells = 128, stride = cells + 1;
    const osg::ref_ptr<osg::Vec3Array> vertices = new osg::Vec3Array, texCoords = new osg::Vec3Array;
    const osg::ref_ptr<osg::Vec4Array> colors = new osg::Vec4Array(osg::Array::BIND_PER_VERTEX);
    const osg::ref_ptr<osg::DrawElementsUShort> triangles = new osg::DrawElementsUShort(GL_TRIANGLES);
    for (unsigned int index = 0; index < stride * stride; ++index)
    {
        const unsigned int column = index % stride, row = index / stride;
        const auto [place, texCoord] = nodeAt(double(column) / cells, double(row) / cells);
        vertices->push_back(projector.vertexAt(place));
        texCoords->push_back(texCoord);
        const osg::Vec2 onScreen(std::clamp(place.x(), 0.0, 1.0), std::clamp(place.y(), 0.0, 1.0));
        colors->push_back(intensityMap ? intensityMap->getColor(onScreen) : osg::Vec4(1, 1, 1, 1));
        if (column == cells || row == cells) continue;
        for (const unsigned int step : {0u, 1u, stride + 1, 0u, stride + 1, stride})
            triangles->addElement(index + step);
    }
    auto* mesh = new osg::Geometry;
    mesh->setVertexArray(vertices.get());
    mesh->setTexCoordArray(0, texCoords.get());
    mesh->setColorArray(colors.get());
    mesh->addPrimitiveSet(triangles.get());
    return mesh;
}

/// They show nothing, and the one round the middle of the collar would cover the rest.
void dropTrianglesInCollar(osg::Geometry& mesh, const Projector& projector)
{
    const auto& vertices = static_cast<const osg::Vec3Array&>(*mesh.getVertexArray());
    auto& indices = static_cast<osg::DrawElementsUShort&>(*mesh.getPrimitiveSet(0));
    auto kept = indices.begin();
    for (auto first = indices.begin(); first != indices.end(); first += 3)
        if (!std::all_of(first, first + 3, [&](GLushort index) { return projector.isOnRim(vertices[index]); }))
            for (int corner = 0; corner < 3; ++corner) *kept++ = first[corner];
    indices.erase(kept, indices.end());
}

osg::ref_ptr<osg::GraphicsContext> openForSphere(const ViewConfig& config, View& view, double radius, double collar,
                                                 unsigned int screenNum)
{
    if (radius > 0 && collar >= 0 && collar <= radius)
        return openWholeScreen(config.getActiveDisplaySetting(view), screenNum);
    OSG_WARN << config.className() << " cannot fit a collar of radius " << collar << " in a sphere of radius " << radius
             << std::endl;
    return nullptr;
}

/// The cube's +y face is straight ahead, and its +z face above.
osg::TextureCubeMap* addCubeSlaves(View& view, osg::GraphicsContext& context)
{
    constexpr int size = 512;
    auto* cube = new osg::TextureCubeMap;
    cube->setTextureSize(size, size);
    cube->setInternalFormat(GL_RGB);
    cube->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR);
    for (const auto axis : {osg::Texture::WRAP_S, osg::Texture::WRAP_T, osg::Texture::WRAP_R})
        cube->setWrap(axis, osg::Texture::CLAMP_TO_EDGE);

    for (unsigned int face = 0; face < 6; ++face)
    {
        osg::Vec3d ahead;
        ahead[int(face / 2)] = face % 2 ? -1 : 1;
        // As OpenGL lays out the faces.
        const osg::Vec3d up = face / 2 == 1 ? osg::Vec3d(0, 0, ahead.y()) : osg::Vec3d(0, -1, 0);
        addTextureSlave(view, &context, size, size, cube, face,
                        osg::Matrixd::rotate(osg::PI_2, osg::X_AXIS) * osg::Matrixd::lookAt({}, ahead, up));
    }
    return cube;
}

} // namespace

SphericalDisplay::SphericalDisplay(double radius, double collar, unsigned int screenNum, osg::Image* intensityMap,
                                   const osg::Matrixd& projectorMatrix)
    : _radius(radius), _collar(collar), _screenNum(screenNum), _intensityMap(intensityMap),
      _projectorMatrix(projectorMatrix)
{}

SphericalDisplay::SphericalDisplay(const SphericalDisplay& other, const osg::CopyOp& copyop)
    : ViewConfig(other, copyop), _radius(other._radius), _collar(other._collar), _screenNum(other._screenNum),
      _intensityMap(copyop(other._intensityMap.get())), _projectorMatrix(other._projectorMatrix)
{}

osg::Geometry* SphericalDisplay::create3DSphericalDisplayDistortionMesh(const osg::Vec3& origin,
                                                                        const osg::Vec3& across, const osg::Vec3& up,
                                                                        double radius, double collar,
                                                                        osg::Image* intensityMap,
                                                                        const osg::Matrix& projectorMatrix) const
{
    const Projector projector(origin, across, up, radius, collar);
    return makeWarpMesh(projector, intensityMap, [&](double u, double v) {
        return std::pair(osg::Vec2d(u, v), osg::Vec3(projector.pointLitBy({u, v}) * projectorMatrix));
    });
}

void SphericalDisplay::configure(View& view) const
{
    const osg::ref_ptr<osg::GraphicsContext> context = openForSphere(*this, view, _radius, _collar, _screenNum);
    if (!context) return;
    const int width = context->getTraits()->width, height = context->getTraits()->height;
    view.getCamera()->setProjectionMatrixAsPerspective(90, 1, 1, 1000);
    // A head light that shone along each face's own axis would show the cube's seams.
    if (view.getLightingMode() == osg::View::HEADLIGHT && view.getLight()) view.getLight()->setPosition({0, 0, 0, 1});
    osg::Texture* cube = addCubeSlaves(view, *context);
    addMeshSlave(view, context.get(), {0, 0, width, height},
                 create3DSphericalDisplayDistortionMesh({}, osg::X_AXIS * width, osg::Y_AXIS * height, _radius, _collar,
                                                        _intensityMap.get(), _projectorMatrix),
                 cube);
}

PanoramicSphericalDisplay::PanoramicSphericalDisplay(double radius, double collar, unsigned int screenNum,
                                                     osg::Image* intensityMap, const osg::Matrixd& projectorMatrix)
    : _radius(radius), _collar(collar), _screenNum(screenNum), _intensityMap(intensityMap),
      _projectorMatrix(projectorMatrix)
{}

PanoramicSphericalDisplay::PanoramicSphericalDisplay(const PanoramicSphericalDisplay& other, const osg::CopyOp& copyop)
    : ViewConfig(other, copyop), _radius(other._radius), _collar(other._collar), _screenNum(other._screenNum),
      _intensityMap(copyop(other._intensityMap.get())), _projectorMatrix(other._projectorMatrix)
{}

osg::Geometry* PanoramicSphericalDisplay::createParoramicSphericalDisplayDistortionMesh(
    const osg::Vec3& origin, const osg::Vec3& across, const osg::Vec3& up, double radius, double collar,
    osg::Image* intensityMap, const osg::Matrix& projectorMatrix) const
{
    const Projector projector(origin, across, up, radius, collar);
    const osg::Matrix toProjector = osg::Matrix::inverse(projectorMatrix);
    osg::Geometry* mesh = makeWarpMesh(projector, intensityMap, [&](double u, double v) {
        // The lower pole is behind the lens, and has no place of its own on the screen.
        const double longitude = u * 2 * osg::PI, fromTop = std::min(1 - v, 0.999) * osg::PI;
        osg::Vec3d point(std::sin(fromTop) * std::sin(longitude), std::sin(fromTop) * std::cos(longitude),
                         std::cos(fromTop));
        point = point * toProjector;
        point.normalize();
        return std::pair(projector.placeThatLights(point), osg::Vec3(u, v, 0));
    });
    dropTrianglesInCollar(*mesh, projector);
    return mesh;
}

void PanoramicSphericalDisplay::configure(View& view) const
{
    const osg::ref_ptr<osg::GraphicsContext> context = openForSphere(*this, view, _radius, _collar, _screenNum);
    if (!context) return;
    const int width = context->getTraits()->width, height = context->getTraits()->height;
    osg::Texture* picture = view.createDistortionTexture(width, height);
    addTextureSlave(view, context.get(), width, height, picture);
    addMeshSlave(view, context.get(), {0, 0, width, height},
                 createParoramicSphericalDisplayDistortionMesh({}, osg::X_AXIS * width, osg::Y_AXIS * height, _radius,
                                                               _collar, _intensityMap.get(), _projectorMatrix),
                 picture);
}

void View::setUpViewFor3DSphericalDisplay(double radius, double collar, unsigned int screenNum,
                                          osg::Image* intensityMap, const osg::Matrixd& projectorMatrix)
{
    apply(new SphericalDisplay(radius, collar, screenNum, intensityMap, projectorMatrix));
}

void View::setUpViewForPanoramicSphericalDisplay(double radius, double collar, unsigned int screenNum,
                                                 osg::Image* intensityMap, const osg::Matrixd& projectorMatrix)
{
    apply(new PanoramicSphericalDisplay(radius, collar, screenNum, intensityMap, projectorMatrix));
}

} // namespace osgViewer

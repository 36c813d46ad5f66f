#include "Baking.h"

#include "NodeKinds.h"

#include <osg/ClearNode>
#include <osg/Geometry>

#include <algorithm>
#include <limits>

namespace osgUtil::passes
{
namespace
{

using Meaning = ArrayBaker::Meaning;

bool canBakeInto(const osg::Geometry& geometry)
{
    const auto accepts = [](const osg::Array* array, Meaning meaning) {
        return !array || ArrayBaker::canBake(*array, meaning);
    };
    // Generic attributes may be tangents or positions, and a shape would be left behind.
    const auto& generic = geometry.getVertexAttribArrayList();
    return accepts(geometry.getVertexArray(), Meaning::Points) &&
           accepts(geometry.getNormalArray(), Meaning::Normals) &&
           std::ranges::none_of(generic, [](const auto& array) { return array.valid(); }) && !geometry.getShape() &&
           !geometry.getDrawCallback();
}

double determinantOf(const osg::Matrix& m)
{
    const auto axis = [&](int row) { return osg::Vec3d(m(row, 0), m(row, 1), m(row, 2)); };
    return axis(0) * (axis(1) ^ axis(2));
}

bool isAffine(const osg::Matrix& m)
{
    return std::all_of(m.ptr(), m.ptr() + 16, [](double value) { return std::isfinite(value); }) && m(0, 3) == 0 &&
           m(1, 3) == 0 && m(2, 3) == 0 && m(3, 3) == 1;
}

/// A float has seven digits: a house that is baked onto the surface of the Earth loses its windows.
bool losesDetail(const osg::Transform& transform, const osg::Matrix& matrix)
{
    constexpr double alwaysNear = 1e4, mostRadii = 1e5;
    const double distance = matrix.getTrans().length();
    return distance > alwaysNear && transform.getBound().valid() &&
           distance > mostRadii * transform.getBound().radius();
}

void bakeIntoGeometry(osg::Geometry& geometry, const osg::Matrix& matrix, ArrayBaker& arrays)
{
    if (osg::Array* vertices = geometry.getVertexArray())
        geometry.setVertexArray(arrays.bake(*vertices, Meaning::Points, matrix));
    if (osg::Array* normals = geometry.getNormalArray(); normals && !isTranslation(matrix))
        geometry.setNormalArray(arrays.bake(*normals, Meaning::Normals, matrix));
}

void bakeIntoLOD(osg::LOD& lod, const osg::Matrix& matrix)
{
    // Each factor was checked to be even; the rounding in their product must not count against it.
    const double scale = std::cbrt(std::abs(determinantOf(matrix)));
    const auto scaled = [scale](float length) {
        return float(std::min<double>(length * scale, std::numeric_limits<float>::max()));
    };
    if (lod.getCenterMode() != osg::LOD::USE_BOUNDING_SPHERE_CENTER)
        lod.setCenter(osg::Vec3d(lod.getCenter()) * matrix);
    if (lod.getRadius() > 0) lod.setRadius(scaled(lod.getRadius()));
    if (lod.getRangeMode() != osg::LOD::DISTANCE_FROM_EYE_POINT) return;
    for (unsigned i = 0; i < lod.getNumRanges(); ++i)
        lod.setRange(i, scaled(lod.getMinRange(i)), scaled(lod.getMaxRange(i)));
}

void bakeIntoBillboard(osg::Billboard& billboard, const osg::Matrix& matrix)
{
    for (unsigned i = 0; i < billboard.getNumChildren(); ++i)
        billboard.setPosition(i, osg::Vec3d(billboard.getPosition(i)) * matrix);
    if (billboard.getMode() != osg::Billboard::AXIAL_ROT) return;
    billboard.setAxis(osg::Matrix::transform3x3(osg::Vec3d(billboard.getAxis()), matrix));
    billboard.setNormal(osg::Matrix::transform3x3(osg::Vec3d(billboard.getNormal()), matrix));
}

} // namespace

unsigned bakingLimitsOf(const osg::Node& node)
{
    if (hasCallbacks(node) || hasOwnBound(node)) return NoMatrix;
    if (isExactly<osg::Geometry>(node)) return canBakeInto(*node.asGeometry()) ? 0u : NoMatrix;
    if (isExactly<osg::Geode, osg::Group>(node) || isStaticTransform(node)) return 0;
    if (isExactly<osg::LOD>(node)) return EvenScale;
    if (isExactly<osg::Billboard>(node))
    {
        // This mode keeps its drawables upright only while the axis and normal have their default values.
        const bool upright = static_cast<const osg::Billboard&>(node).getMode() == osg::Billboard::POINT_ROT_WORLD;
        return EvenScale | NoMirror | (upright ? NoTurn : 0u);
    }
    const bool hasNoPlace =
        isExactly<osg::Switch, osg::Sequence, osg::StateSetSwitchNode, osg::ClearNode, osg::Node>(node);
    return hasNoPlace ? 0u : NoMatrix;
}

bool meetsLimits(const osg::Transform& transform, unsigned limits)
{
    if (limits & NoMatrix) return false;
    const osg::Matrix matrix = matrixOf(transform);
    const double determinant = determinantOf(matrix);
    if (!isAffine(matrix) || !std::isnormal(determinant) || losesDetail(transform, matrix)) return false;
    if ((limits & EvenScale) && evenScaleOf(matrix) == 0) return false;
    if ((limits & NoMirror) && determinant < 0) return false;
    return !(limits & NoTurn) ||
           matrix == osg::Matrix::scale(osg::Vec3d(1, 1, 1) * matrix(0, 0)) * osg::Matrix::translate(matrix.getTrans());
}

osg::Matrix matrixForDrawablesOf(const osg::Billboard& billboard, const osg::Matrix& matrix)
{
    osg::Matrix linear = matrix;
    linear.setTrans(0, 0, 0);
    // A billboard that follows the eye undoes any turn above it.
    if (billboard.getMode() == osg::Billboard::POINT_ROT_EYE)
        return osg::Matrix::scale(osg::Vec3d(1, 1, 1) * std::cbrt(determinantOf(matrix)));
    return linear;
}

void bakeInto(osg::Node& node, const osg::Matrix& matrix, ArrayBaker& arrays)
{
    if (osg::Geometry* geometry = node.asGeometry())
        bakeIntoGeometry(*geometry, matrix, arrays);
    else if (auto* lod = asExactly<osg::LOD>(&node))
        bakeIntoLOD(*lod, matrix);
    else if (auto* billboard = asExactly<osg::Billboard>(&node))
        bakeIntoBillboard(*billboard, matrix);
}

} // namespace osgUtil::passes

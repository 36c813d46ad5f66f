#include <osg/CoordinateSystemNode>

#include "osg/math/MatrixAlgebra.h"

namespace osg
{

namespace
{

Vec3d upAt(double latitude, double longitude)
{
    return Vec3d(Vec2d(std::cos(longitude), std::sin(longitude)) * std::cos(latitude), std::sin(latitude));
}

} // namespace

EllipsoidModel::EllipsoidModel(double radiusEquator, double radiusPolar)
    : _radiusEquator(radiusEquator), _radiusPolar(radiusPolar)
{
    computeCoefficients();
}

EllipsoidModel::EllipsoidModel(const EllipsoidModel& other, const CopyOp& copyop)
    : Object(other, copyop), _radiusEquator(other._radiusEquator), _radiusPolar(other._radiusPolar),
      _eccentricitySquared(other._eccentricitySquared)
{}

void EllipsoidModel::computeCoefficients() { _eccentricitySquared = 1 - square(_radiusPolar / _radiusEquator); }

void EllipsoidModel::setRadiusEquator(double radius)
{
    _radiusEquator = radius;
    computeCoefficients();
}

void EllipsoidModel::setRadiusPolar(double radius)
{
    _radiusPolar = radius;
    computeCoefficients();
}

void EllipsoidModel::convertLatLongHeightToXYZ(double latitude, double longitude, double height, double& x, double& y,
                                               double& z) const
{
    // The surface point with a given normal is that normal stretched by the squared radii, brought to the surface.
    const Vec3d up = upAt(latitude, longitude), radii(_radiusEquator, _radiusEquator, _radiusPolar);
    const Vec3d stretched = componentMultiply(up, radii);
    const Vec3d point = componentMultiply(stretched, radii) / stretched.length() + up * height;
    x = point.x();
    y = point.y();
    z = point.z();
}

void EllipsoidModel::convertXYZToLatLongHeight(double x, double y, double z, double& latitude, double& longitude,
                                               double& height) const
{
    // Bowring's iteration (1976), on unit vectors in the meridian plane: the normal through the point also passes
    // through the centre of curvature of the surface beneath it. Three rounds reach full precision.
    const Vec2d point(std::hypot(x, y), z), radii(_radiusEquator, _radiusPolar);
    const double focal2 = square(_radiusEquator) - square(_radiusPolar);
    Vec2d normal(0, sign(z)), reduced = componentDivide(point, radii);
    for (int round = 0; round < 3 && point.x() > 0; ++round)
    {
        reduced.normalize();
        const Vec2d cubes(reduced.x() * square(reduced.x()), -reduced.y() * square(reduced.y()));
        normal = point - componentDivide(cubes, radii) * focal2;
        normal.x() = std::abs(normal.x());
        normal.normalize();
        reduced = componentMultiply(normal, radii);
    }

    longitude = std::atan2(y, x);
    latitude = std::atan2(normal.y(), normal.x());
    height = point * normal - componentMultiply(normal, radii).length();
}

void EllipsoidModel::computeCoordinateFrame(double latitude, double longitude, Matrixd& localToWorld) const
{
    const Vec3d up = upAt(latitude, longitude), east(-std::sin(longitude), std::cos(longitude), 0);
    localToWorld.transpose3x3(algebra::fromColumns(east, up ^ east, up));
}

void EllipsoidModel::computeLocalToWorldTransformFromLatLongHeight(double latitude, double longitude, double height,
                                                                   Matrixd& localToWorld) const
{
    Vec3d origin;
    convertLatLongHeightToXYZ(latitude, longitude, height, origin.x(), origin.y(), origin.z());
    localToWorld = Matrixd::translate(origin);
    computeCoordinateFrame(latitude, longitude, localToWorld);
}

void EllipsoidModel::computeLocalToWorldTransformFromXYZ(double x, double y, double z, Matrixd& localToWorld) const
{
    Vec3d place;
    convertXYZToLatLongHeight(x, y, z, place[0], place[1], place[2]);
    localToWorld = Matrixd::translate(x, y, z);
    computeCoordinateFrame(place[0], place[1], localToWorld);
}

Vec3d EllipsoidModel::computeLocalUpVector(double x, double y, double z) const
{
    Vec3d place;
    convertXYZToLatLongHeight(x, y, z, place[0], place[1], place[2]);
    return upAt(place[0], place[1]);
}

} // namespace osg

#include <osgTerrain/Locator>

#include <osg/BoundingBox>

namespace osgTerrain
{
namespace
{
const osg::EllipsoidModel& ellipsoidOf(const Locator& locator)
{
    static const osg::ref_ptr<osg::EllipsoidModel> earth = new osg::EllipsoidModel;
    return locator.getEllipsoidModel() ? *locator.getEllipsoidModel() : *earth;
}
} // namespace

Locator::Locator() : _ellipsoidModel(new osg::EllipsoidModel) {}

Locator::Locator(const Locator& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), _coordinateSystemType(other._coordinateSystemType), _format(other._format),
      _cs(other._cs), _ellipsoidModel(other._ellipsoidModel), _transform(other._transform), _inverse(other._inverse),
      _definedInFile(other._definedInFile), _transformScaledByResolution(other._transformScaledByResolution)
{}

Locator::~Locator() = default;

void Locator::setTransform(const osg::Matrixd& transform)
{
    _inverse = osg::Matrixd::inverse(transform);
    _transform = transform;
}

void Locator::setTransformAsExtents(double minX, double minY, double maxX, double maxY)
{
    setTransform(osg::Matrixd::scale(maxX - minX, maxY - minY, 1) * osg::Matrixd::translate(minX, minY, 0));
}

bool Locator::orientationOpenGL() const
{
    const osg::Matrixd& m = _transform;
    return m(0, 0) * m(1, 1) >= m(0, 1) * m(1, 0);
}

bool Locator::convertLocalToModel(const osg::Vec3d& local, osg::Vec3d& world) const
{
    const osg::Vec3d mapped = local * _transform;
    world = mapped;
    if (_coordinateSystemType == GEOCENTRIC)
        ellipsoidOf(*this).convertLatLongHeightToXYZ(mapped[1], mapped[0], mapped[2], world[0], world[1], world[2]);
    return true;
}

bool Locator::convertModelToLocal(const osg::Vec3d& world, osg::Vec3d& local) const
{
    osg::Vec3d mapped = world;
    if (_coordinateSystemType == GEOCENTRIC)
        ellipsoidOf(*this).convertXYZToLatLongHeight(world[0], world[1], world[2], mapped[1], mapped[0], mapped[2]);
    local = mapped * _inverse;
    return true;
}

bool Locator::convertLocalCoordBetween(const Locator& source, const osg::Vec3d& sourceNDC, const Locator& destination,
                                       osg::Vec3d& destinationNDC)
{
    osg::Vec3d shared;
    return source.convertLocalToModel(sourceNDC, shared) && destination.convertModelToLocal(shared, destinationNDC);
}

bool Locator::computeLocalBounds(Locator& source, osg::Vec3d& bottomLeft, osg::Vec3d& topRight) const
{
    osg::BoundingBoxd box;
    for (const double y : {0, 1})
        for (const double x : {0, 1})
            if (osg::Vec3d corner; convertLocalCoordBetween(source, {x, y, 0}, *this, corner)) box.expandBy(corner);
    if (!box.valid()) return false;
    bottomLeft.set(box.xMin(), box.yMin(), bottomLeft.z());
    topRight.set(box.xMax(), box.yMax(), topRight.z());
    return true;
}
} // namespace osgTerrain

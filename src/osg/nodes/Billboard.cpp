#include <osg/Billboard>

#include "ChildLists.h"
#include "Facing.h"

namespace osg
{

Billboard::Billboard() { setNormal(_normal); }

Billboard::Billboard(const Billboard& other, const CopyOp& copyop)
    : Geode(other, copyop), _mode(other._mode), _axis(other._axis), _normal(other._normal),
      _positionList(other._positionList), _rotateNormalToZAxis(other._rotateNormalToZAxis)
{}

Billboard::~Billboard() = default;

void Billboard::setAxis(const Vec3& axis) { _axis = nodes::unitVector(axis); }

void Billboard::setNormal(const Vec3& normal)
{
    _normal = nodes::unitVector(normal);
    _rotateNormalToZAxis.makeRotate(_normal, Z_AXIS);
}

void Billboard::setPosition(unsigned int i, const Vec3& position)
{
    nodes::grownTo(_positionList, i) = Vec3(position);
    dirtyBound();
}

const Vec3& Billboard::getPosition(unsigned int i) const
{
    static constexpr Vec3 origin;
    return i < _positionList.size() ? _positionList[i] : origin;
}

void Billboard::setPositionList(const PositionList& positions)
{
    _positionList = positions;
    dirtyBound();
}

bool Billboard::addDrawable(Drawable* drawable) { return addDrawable(drawable, Vec3(getPosition(getNumDrawables()))); }

bool Billboard::addDrawable(Drawable* drawable, const Vec3& position)
{
    if (!Geode::addDrawable(drawable)) return false;
    setPosition(getNumDrawables() - 1, position);
    return true;
}

bool Billboard::removeDrawable(Drawable* drawable)
{
    const unsigned int pos = getChildIndex(drawable);
    if (!removeDrawables(pos, 1)) return false;
    nodes::eraseAvailable(_positionList, pos, 1);
    return true;
}

bool Billboard::computeMatrix(Matrix& modelview, const Vec3& eyeLocal, const Vec3& positionLocal) const
{
    const Vec3d toEye = Vec3d(eyeLocal) - positionLocal;

    Matrix turn;
    if (_mode == AXIAL_ROT)
        turn = nodes::turnAboutAxis(_axis, _normal, toEye);
    else if (_mode == POINT_ROT_EYE)
        turn =
            _rotateNormalToZAxis * nodes::turnZToEye(toEye, Vec3d(modelview(0, 1), modelview(1, 1), modelview(2, 1)));
    else if (_axis == Z_AXIS && _normal == -Y_AXIS)
        turn = _rotateNormalToZAxis * nodes::turnZToEye(toEye, _axis);
    else
        turn.makeRotate(Vec3d(_normal), toEye);

    turn.setTrans(positionLocal);
    modelview.preMult(turn);
    return true;
}

BoundingSphere Billboard::computeBound() const
{
    const auto forEachPlacedBox = [this](auto function) {
        for (unsigned int i = 0; i < getNumDrawables(); ++i)
        {
            const Drawable* drawable = getDrawable(i);
            if (!drawable || !drawable->getBoundingBox().valid()) continue;
            const BoundingBox& box = drawable->getBoundingBox();
            function(BoundingBox(box._min + getPosition(i), box._max + getPosition(i)));
        }
    };

    Vec3d sum;
    int count = 0;
    forEachPlacedBox([&](const BoundingBox& box) {
        sum += box.center();
        ++count;
    });
    if (count == 0) return {};

    BoundingSphere sphere(sum / count, 0);
    forEachPlacedBox([&](const BoundingBox& box) { sphere.expandRadiusBy(box); });
    return sphere;
}

} // namespace osg
